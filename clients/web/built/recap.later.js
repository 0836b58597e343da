import{a as _}from"./shared-ui-markdown.js";import{Ia as u,Ja as g,Ka as w,P as d,X as f,a as s,g as m,u as e}from"./main.js";var r;addEventListener("hashchange",()=>r?.hash!==location.hash&&(r=void 0));function y(n,a){if(w(a))return s`<p>${e("recap.nothing")}</p>`;let o=t=>f(n.admission,{replay:"",at:String(t)}),p=({seq:t,type:i,text:l})=>i==="said"?s`<span class="words">${_([l])} <a href=${o(t)}>${e("recap.see")}</a></span>`:s`<a class="words" href=${o(t)}>${l}</a>`,c=(t,i,l=[])=>m(i.length||l.length,()=>s`
        <section class="card">
          <h2>${t}</h2>
          <ul>
            ${l.map(h=>s`<li><b>${h}</b></li>`)} ${i.map(h=>s`<li>${p(h)}<small>${h.note}</small></li>`)}
          </ul>
        </section>
      `),$=Object.entries(a.left_out_by_kind).flatMap(([t,i])=>i?e(`recap.left_out.${t}`,{count:i}):[]);return s`
    <p class="muted">${e("recap.counts",{messages:a.messages,rolls:a.rolls})}</p>
    ${m($.length,()=>s`<p class="left-out muted">${e("recap.left_out",{counts:$.join(" · ")})}</p>`)}
    ${m(a.partial,()=>s`<p class="waiting">${e("recap.partial")}</p>`)}
    ${c(e("recap.story"),a.happened.filter(({first:t})=>t))} ${c(e("recap.to_me"),a.to_me)}
    ${c(e("recap.mine"),a.mine,a.stress)} ${c(e("recap.happened"),a.happened.filter(({first:t})=>!t))}
    <a class="button" href=${o(a.after+1)}>${e("recap.replay")}</a>
  `}function v(n,a){if(r?.hash!==location.hash){let o=r={hash:location.hash};g(n,a.get("recap")??"").then(p=>(o.recap=p,r===o&&u(n,p.after)),p=>o.failure=d(p)).then(n.changed)}return s`
    <main class="screen recap">
      <h1>${e("recap.title")}</h1>
      ${r.recap?y(n,r.recap):s`<p role="status">${r.failure??e("page.loading")}</p>`}
      <a class="button primary" href=${f(n.admission)}>${e("page.back")}</a>
    </main>
  `}export{v as recapScreen};
