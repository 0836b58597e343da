import{a as v}from"./shared-ui-markdown.js";import{$,$a as y,A as e,_a as g,ab as _,c as t,ha as m,k as u,y as d}from"./main.js";d({"recap.story":["L’histoire","The story"],"recap.see":["Revoir","Replay"],"recap.left_out":["Ce résumé laisse de côté : {counts}.","This recap leaves out: {counts}."],"recap.left_out.story":["passages de l’histoire ({count})","passages of the story ({count})"],"recap.left_out.messages":["messages ({count})","messages ({count})"],"recap.left_out.rolls":["jets ({count})","rolls ({count})"],"recap.left_out.other":["autres lignes ({count})","other lines ({count})"],"recap.happened":["Ce qui s’est passé d’autre","What else happened"],"recap.to_me":["Ce qu’on vous a dit","What was said to you"],"recap.mine":["Ce qui a changé pour vous","What changed for you"],"recap.nothing":["Vous n’avez rien manqué.","You have missed nothing."],"recap.partial":["Il s’est passé tant de choses que ce résumé n’en couvre que la fin.","So much has happened that this recap covers only the end."],"recap.replay":["Tout revoir depuis ce moment","Replay it all from there"]});var o;addEventListener("hashchange",()=>o?.hash!==location.hash&&(o=void 0));function w(r,a){if(_(a))return t`<p>${e("recap.nothing")}</p>`;let n=s=>m(r.admission,{replay:"",at:String(s)}),c=({seq:s,type:p,text:i})=>p==="said"?t`<span class="words">${v([i])} <a href=${n(s)}>${e("recap.see")}</a></span>`:t`<a class="words" href=${n(s)}>${i}</a>`,l=(s,p,i=[])=>u(p.length||i.length,()=>t`
        <section class="card">
          <h2>${s}</h2>
          <ul>
            ${i.map(h=>t`<li><b>${h}</b></li>`)} ${p.map(h=>t`<li>${c(h)}<small>${h.note}</small></li>`)}
          </ul>
        </section>
      `),f=Object.entries(a.left_out_by_kind).flatMap(([s,p])=>p?e(`recap.left_out.${s}`,{count:p}):[]);return t`
    <p class="muted">${e("recap.counts",{messages:a.messages,rolls:a.rolls})}</p>
    ${u(f.length,()=>t`<p class="left-out muted">${e("recap.left_out",{counts:f.join(" · ")})}</p>`)}
    ${u(a.partial,()=>t`<p class="waiting">${e("recap.partial")}</p>`)}
    ${l(e("recap.story"),a.happened.filter(({first:s})=>s))} ${l(e("recap.to_me"),a.to_me)}
    ${l(e("recap.mine"),a.mine,a.stress)} ${l(e("recap.happened"),a.happened.filter(({first:s})=>!s))}
    <a class="button" href=${n(a.after+1)}>${e("recap.replay")}</a>
  `}function M(r,a){if(o?.hash!==location.hash){let n=o={hash:location.hash};y(r,a.get("recap")??"").then(c=>(n.recap=c,o===n&&g(r,c.after)),c=>n.failure=$(c)).then(r.changed)}return t`
    <main class="screen recap">
      <h1>${e("recap.title")}</h1>
      ${o.recap?w(r,o.recap):t`<p role="status">${o.failure??e("page.loading")}</p>`}
      <a class="button primary" href=${m(r.admission)}>${e("page.back")}</a>
    </main>
  `}export{M as recapScreen};
