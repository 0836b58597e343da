import{a as o,b as r}from"./shared-ui-markdown.js";import"./main.js";export{o as lightMarkdown,r as markdown};
