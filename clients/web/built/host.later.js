import{$ as L,A as s,Y as v,c as i,hb as E,i as k,k as u,ka as D,l as b,ma as M,pa as f,r as S,wb as y,x as w,y as z,z as x}from"./main.js";var O=5e3,R={fr:["Kio","Mio","Gio","Tio"],en:["KiB","MiB","GiB","TiB"]}[w]??[],$=e=>new Date(e).toLocaleString(w,{dateStyle:"medium",timeStyle:"short"});function h(e){let t=Math.max(1,Math.min(R.length,Math.floor(Math.log2(e)/10)));return`${(e/1024**t).toLocaleString(w,{maximumFractionDigits:t>1?1:0})} ${R[t-1]}`}var _=class{shown={};error="";busy=!1;#e=S("admin key");#s=0;constructor(t){this.draw=t}async start(){let t=!0;addEventListener("hashchange",()=>t=!1,{once:!0}),this.shown=await v("host",{bearer:this.#e});let a=async()=>{t&&!document.hidden&&await this.#t(),t&&setTimeout(a,O)};setTimeout(a,O)}async change(t,a){this.busy=!0,this.draw();let r=await v(t,{bearer:this.#e,body:a,method:"DELETE"}).catch(c=>({error:L(c)}));return await this.#t(),this.busy=!1,r}useOf(t){let a=this.shown.campaigns.filter(r=>!t||r.gm===t);return{count:a.length,bytes:a.reduce((r,{bytes:c})=>r+c,0)}}async#t(){let t=++this.#s,a=await v("host",{bearer:this.#e}).catch(r=>({error:L(r)}));t===this.#s&&(this.error=a.error??"",a.error||(this.shown=a),this.draw())}};var C=(e,{count:t,bytes:a})=>i`<small>${s("host.quota_use",{count:t,most:e.campaigns,used:h(a),room:h(e.mib*2**20)})}</small>`,I=({campaigns:e,mib:t})=>i`
  <div class="row">
    <label class="field"><span>${s("host.most_campaigns")}</span><input type="number" name="campaigns" min="0" max="1000" required value=${e} /></label>
    <label class="field"><span>${s("host.most_mib")}</span><input type="number" name="mib" min="1" max=${2**20} required value=${t} /></label>
  </div>
`;function A(e){let t={},a="";async function r(o,n){let l=await e.change(o,n);return a=l.error??"",(l.url||l.revoked)&&(t[l.gm]=l.url),e.draw(),l.url&&setTimeout(()=>document.querySelector(`[data-gm="${l.gm}"] .link button`)?.focus()),l}let c=o=>async n=>{n.preventDefault();let l=n.target,{name:p,campaigns:q,mib:g}=Object.fromEntries(new FormData(l));!e.busy&&(await r(o,{name:p,campaigns:Number(q),mib:Number(g)})).url&&l.reset()},d=o=>i`
    ${y(s("host.link_of",o),t[o.gm],e.draw)}
    <small>${s("host.send_link")} ${u(/^(localhost|127\.|\[::1)/.test(new URL(t[o.gm]).host),()=>s("page.invite_local"))}</small>
  `,m=o=>i`
    <li data-gm=${o.gm}>
      <h3>${o.name} ${u(o.revoked,()=>i`<small>${s("host.revoked")}</small>`)}</h3>
      ${C(o,e.useOf(o.gm))} ${u(t[o.gm],()=>d(o))}
      <div class="row">
        <button ?disabled=${e.busy} @click=${()=>(o.revoked||f(s("host.confirm_renew",o)))&&r(`gms/${o.gm}/link`,{})}>${s("host.renew")}</button>
        <button class="quiet" ?hidden=${o.revoked} ?disabled=${e.busy} @click=${()=>f(s("host.confirm_revoke",o))&&r(`gms/${o.gm}`)}>${s("host.revoke")}</button>
      </div>
      <details>
        <summary>${s("host.change_quota")}</summary>
        <form @submit=${c(`gms/${o.gm}`)}>${I(o)}<button>${s("host.save")}</button></form>
      </details>
    </li>
  `;return()=>i`
    <section class="card" id="gms">
      <h2>${s("host.gms")}</h2>
      <small>${s("host.about_gms")}</small>
      <ul ?hidden=${!e.shown.gms.length}>${k(e.shown.gms,o=>o.gm,m)}</ul>
      ${b(a)}
      <form @submit=${c("gms")}>
        <label class="field"><span>${s("host.gm_name")}</span><input dir="auto" name="name" maxlength="60" required /></label>
        ${I({campaigns:10,mib:1024})}
        <button class="primary">${s("host.give")}</button>
      </form>
    </section>
  `}var T=20;function B(e){let t="",a={};async function r({campaign:n,name:l}){f(s("host.confirm_delete",{name:l}))&&(a={...await e.change(`campaigns/${n}`),campaign:n,name:l},a.deleted&&D().filter(p=>p.campaign===n).forEach(M),e.draw(),setTimeout(()=>document.getElementById("deleted")?.focus()))}async function c({campaign:n}){f(s("page.recover_warning"))&&(a={...await e.change(`campaigns/${n}/link`,{}),campaign:n},e.draw())}let d=({gm:n})=>e.shown.gms?.find(l=>l.gm===n)?.name,m=n=>i`
    <li>
      <h3>${n.name}</h3>
      <small>${[d(n),h(n.bytes),s("host.played",{at:$(n.played||n.created)})].filter(Boolean).join(" · ")}</small>
      ${u(n.damaged,()=>i`<p class="error">${s("host.damaged")}</p>`)}
      <div class="row">
        <button ?disabled=${e.busy} @click=${()=>c(n)}>${s("host.relink")}</button>
        <button class="quiet" ?disabled=${e.busy} @click=${()=>r(n)}>${s("host.delete")}</button>
      </div>
      ${u(a.campaign===n.campaign,()=>a.url?y(s("host.seat_link"),a.url,e.draw):b(a.error))}
    </li>
  `,o=()=>i`
    <div id="deleted" role="status" tabindex="-1">
      <p>${s(a.backups.length?"host.deleted_but":"host.deleted",a)}</p>
      ${a.backups.map(n=>i`<small>${n}</small>`)}
    </div>
  `;return()=>{let{campaigns:n,gm:l}=e.shown,p=n.filter(g=>`${g.name} ${d(g)??""}`.toLowerCase().includes(t.trim().toLowerCase())),q=({target:g})=>(t=g.value,e.draw());return i`
      <section class="card" id="campaigns">
        <h2>${s("host.campaigns",{count:n.length})}</h2>
        ${l&&C(l,e.useOf())} ${u(a.deleted,o)}
        ${u(t||n.length>T,()=>i`<input type="search" aria-label=${s("host.search")} placeholder=${s("host.search")} @input=${q} />`)}
        <ul ?hidden=${!p.length}>${k(p.slice(0,T),g=>g.campaign,m)}</ul>
        ${u(p.length>T,()=>i`<small>${s("host.more",{count:p.length-T})}</small>`)}
      </section>
    `}}z({"host.back":["← Accueil","← Home"],"host.well":["Tout va bien","All is well"],"host.failing":["Ce qui ne va pas","What is failing"],"host.tunnel.approval":["Tailscale attend votre accord. Ouvrez ce lien, connectez-vous et activez Funnel : c’est une fois pour toutes.","Tailscale needs your approval, once. Open this link, sign in, and enable Funnel."],"host.tunnel.operator":["Tailscale ne vous laisse pas partager. Lancez une fois : sudo tailscale set --operator=$USER","Tailscale does not let you share. Run once: sudo tailscale set --operator=$USER"],"host.tunnel.port_taken":["Tailscale sert déjà autre chose sur le port 443. Arrêtez-le : « tailscale serve status » dit ce que c’est.","Tailscale already serves something else on port 443. Stop it: “tailscale serve status” shows what it is."],"host.tunnel.signed_out":["Tailscale n’est pas connecté. Ouvrez-le, connectez-vous et autorisez les connexions entrantes.","Tailscale is not connected. Open it, sign in, and allow incoming connections."],"host.tunnel.config":["Tant que ce fichier existe, cloudflared ne peut pas ouvrir de tunnel sans compte. Renommez-le, puis relancez Tablée.","cloudflared cannot open a tunnel with no account while it has this file. Rename it, then start Tablée again."],"host.tunnel.down":["Le tunnel est coupé, et Tablée réessaie. Vérifiez la connexion de cet ordinateur à Internet.","The tunnel is down, and Tablée keeps trying. Check this computer’s connection to the internet."],"host.backups.no_room":["Le disque est trop plein pour une sauvegarde : la place qui reste va au jeu.","The disk is too full for a backup: what room is left goes to play."],"host.backups.failed":["La dernière sauvegarde a échoué. Tablée va réessayer.","The last backup failed. Tablée will try again."],"host.backups.damaged":["La dernière sauvegarde a trouvé des données abîmées. Les bonnes sauvegardes sont gardées. Lancez « tablee check ».","The last backup found damage. The good backups are kept. Run “tablee check”."],"host.damage":["Des données sont abîmées. Lancez « tablee check ».","Some data is damaged. Run “tablee check”."],"host.sending.dropped.webhook":["Un webhook hors service a été retiré le {since}. La table en est prévenue.","A dead webhook was dropped on {since}. The table has been told."],"host.sending.dropped.discord":["La copie vers Discord, hors service, a été arrêtée le {since}. La table en est prévenue.","A dead Discord mirror was dropped on {since}. The table has been told."],"host.sending.dropped.push":["Un appareil injoignable n’est plus notifié depuis le {since}. Son propriétaire en est prévenu.","A device that is gone was dropped on {since}. Its owner has been told."],"host.sending.webhook":["Un webhook ne reçoit plus rien depuis le {since}.","A webhook has been failing since {since}."],"host.sending.discord":["Discord ne reçoit plus rien depuis le {since}.","Discord has been failing since {since}."],"host.sending.push":["Un appareil ne reçoit plus ses notifications depuis le {since}.","A device’s notifications have been failing since {since}."],"host.cause.status":["Son adresse a répondu par l’erreur {cause}.","Its address answered with error {cause}."],"host.cause.unreachable":["Son adresse est injoignable. Ce serveur a-t-il accès à Internet ?","Its address cannot be reached. Is this server on the internet?"],"host.cause.timeout":["Son adresse ne répond pas à temps.","Its address does not answer in time."],"host.cause.certificate":["Son certificat n’est pas valable, ou l’horloge de ce serveur est fausse.","Its certificate is not valid, or this server’s clock is wrong."],"host.cause.not_public":["Son adresse n’est pas publique : voir --allow-hook-host.","Its address is not public: see --allow-hook-host."],"host.server":["Disque et sauvegardes","Disk and backups"],"host.address":["Adresse publique","Public address"],"host.store":["Données","Data"],"host.free":["Place libre","Free room"],"host.last_good":["Dernière bonne sauvegarde","Last good backup"],"host.none_yet":["Aucune pour l’instant","None yet"],"host.backups":["Sauvegardes","Backups"],"host.backups_use":["{count}, soit {used} sur {budget}","{count}, taking {used} of {budget}"],"host.backups_off":["Ce serveur n’en fait pas : voir --backups.","This server makes none: see --backups."],"host.folder":["Dossier","Folder"],"host.copy_away":["Copiez-en une ailleurs de temps en temps : un disque peut lâcher. Elle contient tous les secrets des tables.","Copy one elsewhere now and then: a disk can die. It holds every table’s secrets."],"host.campaigns":["Campagnes ({count})","Campaigns ({count})"],"host.search":["Chercher une campagne ou une arbitre","Find a campaign or a GM"],"host.more":["Et {count} de plus : cherchez par le nom.","And {count} more: search by name."],"host.played":["jouée le {at}","played {at}"],"host.damaged":["Cette campagne est abîmée.","This campaign is damaged."],"host.relink":["Réinviter l’arbitre","Let its GM back in"],"host.seat_link":["Nouveau lien de la place d’arbitre","The new link to the GM’s seat"],"host.delete":["Supprimer","Delete"],"host.confirm_delete":["Supprimer « {name} » pour de bon, avec son récit, ses images et ses liens ?","Delete “{name}” for good, with its story, pictures and links?"],"host.deleted":["« {name} » est supprimée. Aucune sauvegarde connue du serveur ne la contient.","“{name}” is deleted. No backup that the server knows of holds it."],"host.deleted_but":["« {name} » est supprimée. Ces sauvegardes la contiennent encore :","“{name}” is deleted. These backups still hold it:"],"host.gms":["Liens d’arbitre","GM links"],"host.about_gms":["Chaque lien crée, importe, copie et supprime ses propres campagnes, et n’en voit aucune autre.","Each link creates, imports, forks and deletes its own campaigns, and sees no others."],"host.gm_name":["Nom de l’arbitre","The GM’s name"],"host.most_campaigns":["Campagnes","Campaigns"],"host.most_mib":["Mio en tout","MiB in all"],"host.give":["Créer un lien d’arbitre","Make a GM link"],"host.link_of":["Lien d’arbitre de {name}","{name}’s GM link"],"host.send_link":["Envoyez-le-lui en privé, maintenant : il ne sera plus affiché.","Send it to her in private, now: it will not be shown again."],"host.quota_use":["Campagnes : {count} sur {most} · {used} sur {room}","Campaigns: {count} of {most} · {used} of {room}"],"host.change_quota":["Changer le quota","Change the quota"],"host.save":["Enregistrer","Save"],"host.renew":["Nouveau lien","New link"],"host.confirm_renew":["L’ancien lien de {name} cessera de fonctionner. Le nouveau ouvre les mêmes campagnes. Continuer ?","{name}’s old link will stop working. The new one opens the same campaigns. Go on?"],"host.revoke":["Révoquer","Revoke"],"host.revoked":["révoqué","revoked"],"host.confirm_revoke":["Révoquer le lien de {name} ? Ses tables continuent, tant que vous ne les supprimez pas.","Revoke {name}’s link? Her tables play on, until you delete them."]});var G=e=>e&&(x(`host.cause.${e}`)??s("host.cause.status",{cause:e}));function N({failing:e,campaigns:t}){function a({what:r,campaign:c,detail:d="",since:m}){let o=t.find(n=>n.campaign===c)?.name;return i`<li>
      <p class="error">${u(o,()=>i`<bdi>${o}</bdi> — `)}${s(`host.${r}`,{since:m&&$(m)})}</p>
      ${r==="tunnel.approval"?i`<a href=${d} target="_blank" rel="noreferrer">${d}</a>`:i`<small>${r.startsWith("sending.")?G(d):d}</small>`}
    </li>`}return i`
    <section class="card" id="failing">
      <h2 role="status">${s(e.length?"host.failing":"host.well")}</h2>
      ${u(e.length,()=>i`<ul>${e.map(a)}</ul>`)}
    </section>
  `}function j({url:e,store:t,free:a,backups:r},c){let d={address:e,store:h(t??c),free:a!==null&&h(a),last_good:r&&(r.last_good?$(r.last_good.at):s("host.none_yet")),backups:r?r.count&&s("host.backups_use",{count:r.count,used:h(r.bytes),budget:h(r.budget)}):s("host.backups_off"),folder:r?.folder};return i`
    <section class="card" id="disk">
      <h2>${s("host.server")}</h2>
      <dl>${Object.entries(d).map(([m,o])=>u(o,()=>i`<dt>${s(`host.${m}`)}</dt><dd>${o}</dd>`))}</dl>
      ${u(r,()=>i`<small>${s("host.copy_away")}</small>`)}
    </section>
  `}async function $e(e){let t=new _(e);await t.start();let[a,r]=[B(t),A(t)];return()=>{let{shown:c}=t,d=c.gm?a():[N(c),j(c,t.useOf().bytes),a(),r()];return E(i`<a href="#">${s("host.back")}</a> ${b(t.error)} <div class="host">${d}</div>`)}}export{$e as hostPage};
export const tableeStyle=".host,.host li,#deleted{display:grid;gap:.35rem}.host{gap:1rem}.host li{padding:.65rem 0;border-top:1px solid var(--line)}.host dl{grid-template-columns:2fr 3fr}#deleted{padding:.6rem;border-radius:10px;background:var(--wash)}\n";
