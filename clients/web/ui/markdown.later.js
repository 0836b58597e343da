// The Markdown parser, for the screens of main.js.
export { lightMarkdown, markdown, plainText } from "./markdown.js";
