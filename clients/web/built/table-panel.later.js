import{a as h,b as E}from"./shared-net-new-links.js";import{$ as M,A as t,Aa as R,Ba as B,C as L,Da as f,Ea as u,Y as b,c as i,h as k,i as w,k as c,pa as O,qa as T,ta as j,ua as A,wb as $,xb as v,y as _,yb as D,z as x}from"./main.js";_({"page.bot":["robot","bot"],"page.seats":["Autour de la table","Around the table"],"page.away":["en pause","away"],"page.here":["en ligne","online"],"page.not_here":["hors ligne","offline"],"page.reissue":["Remplacer son lien perdu","Replace a lost link"],"page.manage":["Gérer","Manage"],"page.play_matters":["La partie","The game"],"page.options":["Règles en option","Optional rules"],"page.my_seat":["Ma place","My seat"],"page.my_link":["Mon lien, pour un autre appareil","My link, for another device"],"page.my_link_warning":["Gardez-le pour vous : il ouvre votre place.","Keep it to yourself: it opens your seat."],"gm.evening":["Soirée {evening} en cours","Evening {evening} under way"],"gm.no_evening":["Entre deux soirées","Between evenings"],"gm.deadlines":["Délais","Deadlines"],"gm.deadlines.about":["Le délai passé, le tour est sauté ou le jet est clos, en votre nom. Vous pouvez l’annuler.","When time is up, the turn is skipped or the roll settled, in your name. You can undo it."]});var C=["start_evening","end_evening","set_scene","end_scene","move","add_npc","add_counter"];async function G(e,n){if(O(t("page.confirm",{action:`${t("page.reissue")} · ${n.name}`})))try{let{token:o}=await b(`seats/${n.id}/link`,{bearer:e.admission.token,body:{}}),{campaign:r}=e.admission;E(r,{...h(r),[n.id]:v(e,`token=${o}`)}),e.changed()}catch(o){e.warn(M(o))}}function V(e,n){let o=n.bot||e.presence.includes(n.id),r=u(e,"seats").filter(s=>s.args.seat===n.id),m=h(e.admission.campaign)[n.id],l=[`page.role.${n.role}`,n.bot?"page.bot":o?"page.here":"page.not_here"];e.view.sitting.away.includes(n.id)&&l.push("page.away");let a=i`<div class="offers">${r.map(s=>B(e,s,!1))}</div>`,g=()=>i`
    <details>
      <summary>${t("page.manage")}</summary>
      ${a}
      <div class="row">
        ${e.features.map(s=>s.seatTools?.(e,n))}
        ${c(n!==e.me,()=>i`<button @click=${()=>G(e,n)}>${t("page.reissue")}</button>`)}
      </div>
      ${c(m,()=>$(t("page.new_link",{...n}),m,e.changed))}
    </details>
  `;return i`
    <li class=${o?"here":""}>
      <b dir="auto">${n.name}</b> <small>${l.map(s=>t(s)).join(" · ")}</small>
      ${e.me?.role==="gm"?g():a}
    </li>
  `}function N(e,n){let o=x(`option.${n.args.option}`)??n.args.option,r=n.fields??[],m=e.outbox.pending.find(({args:p})=>p.option===n.args.option),{value:l}=m?.args??j(r,{}),a=p=>R(e,n,{value:p}),[{kind:g,options:s=[],least:d,most:W}]=r;if(g==="flag")return A(o,l,a);let y=({target:p})=>p.reportValidity()&&a(g==="number"?p.valueAsNumber:p.value),z=g==="number"?i`<input type="number" required min=${d} max=${W} .value=${String(l)} @change=${y} />`:i`<select @change=${y}>
          ${s.map(p=>i`<option value=${p.value} .selected=${k(p.value===l)}>${T(p)}</option>`)}
        </select>`;return i`<label class="setting"><span>${o}</span>${z}</label>`}var S=({args:e})=>e.option.startsWith("deadline.");function q(e,n){let{evening:o,running:r}=e.view.sitting,m=C.flatMap(l=>n.filter(a=>a.command===l));return i`
    <p class="muted">${r?t("gm.evening",{evening:o}):t("gm.no_evening")}</p>
    ${f(e,[...m,...n.filter(l=>!m.includes(l))])}
  `}function te(e){let{view:n}=e,o=u(e,"table"),r=u(e,"settings").filter(s=>!S(s)),m=u(e,"settings").filter(S).map(s=>N(e,s)),l=n.table.seats.filter(s=>!s.removed),a=(s,d)=>i`<section class="card"><h2>${t(s)}</h2>${d}</section>`,g=()=>i`${D(e)} ${f(e,u(e,"seats").filter(s=>!s.args.seat))}`;return i`
    ${c(o.length,()=>a("page.play_matters",q(e,o)))}
    ${a("page.seats",i`<ul class="seats">${w(l,s=>s.id,s=>V(e,s))}</ul>`)}
    ${c(n.invite,()=>a("page.invite",g()))}
    ${c(r.length,()=>a("page.options",r.map(s=>N(e,s))))}
    ${c(m.length,()=>a("gm.deadlines",i`${m} <small>${t("gm.deadlines.about")}</small>`))}
    ${a("page.my_seat",i`
        <details>
          <summary>${t("page.my_link")}</summary>
          ${$(t("page.my_link"),v(e,`token=${e.admission.token}&signs=${e.monitor.keyring.seed}`),e.changed)}
          <small>${t("page.my_link_warning")}</small>
        </details>
        ${e.features.map(s=>s.ownSeat?.(e))}
        <div class="row">
          <button @click=${L}>${t("page.other_language")}</button>
        </div>
      `)}
  `}export{te as seatsPanel};
export const tableeStyle=".seats>li{display:flex;flex-wrap:wrap;gap:0 .4rem;align-items:center;padding:.15rem 0}.seats>li>:is(details,.offers){margin-left:auto}.seats>li>:is(details[open],.offers:has(.open)){flex-basis:100%}.seats>li>b:before{content:\"○ \";color:var(--muted)}.seats>.here>b:before{content:\"● \";color:var(--good)}.setting{display:flex;gap:.75rem;align-items:center;justify-content:space-between}.setting>:is(input,select){flex:none;width:8.5rem}.seats .offers{margin-top:.3rem}\n";
