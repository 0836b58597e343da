import{$ as k,A as m,Y as x,c as p,k as v,l as w,ra as N,ta as b,va as $}from"./main.js";var q=5,O=new Map,S=({admission:t},{args:e})=>`sheet ${t.campaign} ${t.seat} ${e.character}`,J=t=>JSON.parse(JSON.stringify(t,(e,n)=>n??void 0));async function z(t,e){try{O.set(S(t,e),J(await x(`sheets/${e.args.character}/form`,{bearer:t.admission.token}))),t.changed()}catch(n){t.warn(k(n))}}function M(t,e,n){let[a,u]=[b(t,e),b(t,n)],o=t.filter(({name:r})=>JSON.stringify(a[r])!==JSON.stringify(u[r])),d=(r,h)=>Object.fromEntries(r.map(({name:l})=>[l,h[l]??null]));return{sheet:d(o,u),was:d(o.filter(({kind:r})=>r!=="text"),a)}}function A(t,e,n,a){let{name:u,fields:o=[],most:d=0}=e,r=(c,f)=>p`
    <details class="folded" ?open=${c.isNew}>
      <summary dir="auto">${c[o[0].name]||"…"}</summary>
      <div class="subform">
        ${$(t,o,c,(y,g)=>a(n.map(s=>s===c?{...c,[y]:g}:s)),{compact:!0})}
        <button type="button" class="quiet" @click=${()=>a(n.filter((y,g)=>g!==f))}>${m("page.remove_row")}</button>
      </div>
    </details>
  `,h=()=>p`<button type="button" @click=${()=>a([...n,{isNew:!0}])}>${m("page.add_row")}</button>`,l=o.length>q?[n.map(r),v(n.length<d,h)]:$(t,[e],{[u]:n},(c,f)=>a(f));return p`<details class="folded"><summary>${N(t,e)} (${n.length})</summary>${l}</details>`}function B(t,e){let n=S(t,e),a=O.get(n);if(!a)return;let{fields:u}=a,o=t.drafts.of(n),d={...e.override?a.sheet:a.proposed,...o.sheet};function r(s,i){let{sheet:_,was:j}=t.drafts.of(n);t.drafts.set(n,"was",{[s]:a?.sheet[s],...j}),t.drafts.set(n,"sheet",{..._,[s]:i}),t.changed()}let h=()=>(O.delete(n),t.changed()),l=()=>(t.drafts.clear(n),h()),c=(e.fields??[]).filter(({kind:s})=>s==="text").map(s=>e.override?{...s,default:m("page.reasons").split("|")[1]}:s),f=async s=>{s.preventDefault(),Object.assign(a,{busy:!0,error:""});let i=await t.send(e,{...M(u,{...a.sheet,...o.was},d),...b(c,o)});return Object.assign(a,{busy:!1,error:i?.message}),i?t.changed():l()},y=s=>s.kind==="rows"?A(e.command,s,d[s.name]??[],i=>r(s.name,i)):$(e.command,[s],d,r);function g({target:s}){for(let i of document.querySelectorAll("details"))i.open||=i.contains(s)}return p`
    <div class="offer open sheet-form" data-command=${e.command}>
      <h3>${m(`command.${e.command}`)}</h3>
      <form @submit=${f} @invalid=${{handleEvent:g,capture:!0}}>
        ${u.map(y)} ${$(e.command,c,o,(s,i)=>(t.drafts.set(n,s,i),t.changed()))}
        <div class="row">
          <button type="button" class="quiet" @click=${h}>${m("page.dismiss")}</button>
          ${v(o.sheet,()=>p`<button type="button" class="quiet" @click=${l}>${m("page.reset")}</button>`)}
        </div>
        <div class="sending">${w(a.error)}<button class="primary" ?disabled=${a.busy}>${m(`command.${e.command}`)}</button></div>
      </form>
    </div>
  `}export{B as form,z as open};
export const tableeStyle=".sheet-form textarea{min-height:6rem}.sheet-form .subform>.field:has(textarea){flex-basis:100%}.sheet-form details details{margin-left:.6rem}.sheet-form details>fieldset>legend{position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)}\n";
