import{v as o,w as r}from"./main.js";var t=new Map,i=e=>t.get(e)??o(`links ${e}`)??{};function k(e,n){r(`links ${e}`,n)||t.set(e,n)}export{i as a,k as b};
