import{a as o,b as r,c as t}from"./shared-ui-markdown.js";import"./main.js";export{o as lightMarkdown,t as markdown,r as plainText};
