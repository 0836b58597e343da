// The first release's page cannot notice an upgrade. When it asks for one of the modules that it loaded on demand,
// the server sends this one, which reloads it, at most once a minute, and never finishes loading.
if (!(Date.now() - sessionStorage.reloaded < 60_000)) {
  sessionStorage.reloaded = Date.now();
  location.reload();
}
export default await new Promise(() => {});
