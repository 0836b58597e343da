import{b as F,e as K}from"./shared-features-replay-words.js";import{c as N}from"./shared-ui-markdown.js";import{$ as x,A as t,D as I,Fa as E,Ga as G,K as U,N as V,Y as v,aa as g,c as a,ga as z,h as q,ha as w,i as M,k as u,l as L,pa as Q,ub as H,x as b,y as W}from"./main.js";var j=new Intl.DateTimeFormat(b,{dateStyle:"medium",timeStyle:"short"});W({"memory.find":["Chercher","Search"],"memory.searching":["Recherche en cours…","Searching…"],"memory.further":["Chercher plus loin","Search further back"],"memory.found":["Résultats : {count}","Results: {count}"],"memory.found_so_far":["Les {count} résultats les plus récents","The {count} latest results"],"memory.none":["Aucun résultat.","Nothing found."],"memory.open_entry":["Ouvrir dans le classeur","Open in the binder"],"memory.open_sheet":["Voir la fiche","See the sheet"],"memory.kind":["Quoi","What"],"memory.any_kind":["Tout","Anything"],"memory.who":["Qui","Who"],"memory.any_who":["Tous","Anyone"],"memory.by":["Par {name}","By {name}"],"memory.evening":["Quand","When"],"memory.any_evening":["Toujours","Any time"],"memory.kind.story":["Récit","Story"],"memory.kind.message":["Messages","Messages"],"memory.kind.roll":["Jets","Rolls"],"memory.kind.scene":["Scènes","Scenes"],"memory.kind.play":["Autres faits","Other events"],"memory.kind.binder":["Classeur","Binder"],"memory.kind.place":["Lieux","Places"],"memory.kind.character":["Personnages","Characters"],"memory.kind.note":["Notes","Notes"],"memory.kind.journal":["Journal","Journal"],"memory.kind.evening":["Résumés","Summaries"],"memory.kind.sheet":["Fiches","Sheets"],"memory.no_appearance":["Aucune apparition dans le récit.","No appearance in the story."],"memory.no_character":["Ce personnage n’existe pas à cette table.","There is no such character at this table."],"memory.retired":["Hors du jeu","Out of play"],"memory.cast":["Personnages et leurs apparitions ({count})","Characters and their appearances ({count})"],"memory.journal":["Journal de la table","The table’s journal"],"memory.write":["Écrire dans le journal, que toute la table lit","Write in the journal, for the whole table to read"],"memory.empty":["Personne n’y a encore écrit.","Nobody has written in it yet."],"memory.edit":["Modifier","Edit"],"memory.erase":["Effacer","Erase"],"memory.save":["Enregistrer","Save"],"memory.cancel":["Abandonner","Discard"],"memory.overtaken":["{name} vient de modifier ce passage. Sa version est au-dessus, la vôtre en dessous.","{name} has just changed this passage. That version is above, and yours below."],"memory.erased":["Le passage que vous modifiiez a été effacé.","The passage that you were editing has been erased."],"memory.add_apart":["Ajouter la mienne à part","Add mine apart"],"memory.replace":["Remplacer par la mienne","Replace with mine"],"memory.earlier":["Versions précédentes","Earlier versions"],"memory.older":["Passages plus anciens","Earlier passages"],"memory.latest":["Derniers passages","Latest passages"]});var X="journal",R="new",oe=3,ne=["journal_written","journal_erased"],O=g(()=>({from:0,isUnfolded:!1,asked:"",page:{},earlier:new Map})),_=e=>e.drafts.of(X),S=(e,r,o)=>(e.drafts.set(X,String(r),o),e.changed());function J(e,r){O(e).from=r&&r+1,e.panel="archives",e.changed()}function te(e){let r=O(e),o=e.entries.filter(({type:i=""})=>ne.includes(i)).at(-1)?.seq,n=`${r.from} ${o} ${e.connected}`;return r.asked!==n&&(r.asked=n,v(r.from?`journal?before=${r.from}`:"journal",{bearer:e.admission.token}).catch(i=>({...r.page,error:x(i)})).then(i=>r.asked===n&&(r.page=i,e.changed()))),r.page}async function Y(e,r,o){let[n,i]=[_(e)[r],E(e,o?"edit_journal":"write_journal")];if(!i||!n?.text.trim())return;S(e,r,null),o||(O(e).from=0);let s=await e.send(i,o?{seq:o,text:n.text}:{text:n.text});if(!s)return;let m=[n.text,_(e)[r]?.text].filter(Boolean).join(`

`);S(e,r,{...n,text:m,error:s.code==="journal_changed"?"":s.message})}function P(e,r,o,n){let i=_(e)[r],s=({target:l})=>S(e,r,{...i,text:l.value,error:""}),m=()=>a`<button class="quiet" @click=${()=>S(e,r,null)}>${t("memory.cancel")}</button>`;return a`
    <textarea dir="auto" rows="3" aria-label=${o} placeholder=${o} .value=${q(i?.text??"")} @input=${s}></textarea>
    ${L(i?.error)} ${u(i?.text||r!==R,()=>a`<div class="row">${n()} ${u(r!==R,m)}</div>`)}
  `}var D=(e,r,o)=>a`<button class="primary" @click=${()=>Y(e,r)}>${t(o)}</button>`;function se(e,{id:r,seq:o}){let{earlier:n}=O(e);return a`<details @toggle=${()=>v(`journal/${r}`,{bearer:e.admission.token}).then(({versions:s})=>(n.set(o,s.slice(1)),e.changed()),s=>e.warn(x(s)))}>
    <summary>${t("memory.earlier")}</summary>
    ${n.get(o)?.map(({by:s,at:m,text:l})=>a`<blockquote><small>${e.seatName(s)} · ${j.format(m)}</small>${N(l)}</blockquote>`)}
  </details>`}function ae(e,r){let{id:o,seq:n,at:i,by:s,text:m,writers:l}=r,f=_(e)[o],c=f&&f.seq!==n,p=e.me?.role==="gm"||String(l)===e.admission.seat,$=()=>Q(t("page.confirm",{action:t("command.erase_journal")}))&&G(e,"erase_journal",{seq:n});function d({target:T}){let re=T.closest("li");S(e,o,{text:m,seq:n}),requestAnimationFrame(()=>re?.querySelector("textarea")?.focus())}let k=()=>a`
    ${u(c,()=>D(e,o,"memory.add_apart"))}
    <button class=${c?"":"primary"} @click=${()=>Y(e,o,n)}>${t(c?"memory.replace":"memory.save")}</button>
  `,ee=()=>a`<div class="row">
    <button class="quiet" @click=${d}>${t("memory.edit")}</button>
    ${u(p,()=>a`<button class="quiet" @click=${$}>${t("memory.erase")}</button>`)}
  </div>`;return a`
    <li>
      <small>${l.map(T=>e.seatName(T)).join(", ")} · ${j.format(i)}</small>
      ${u(!f||c,()=>N(m))}
      ${u(c,()=>a`<p class="caution" role="alert">${t("memory.overtaken",{name:e.seatName(s)})}</p>`)}
      ${f?P(e,o,t("command.edit_journal"),k):u(E(e,"edit_journal"),ee)}
      ${u(o!==n,()=>se(e,r))}
    </li>
  `}function ie(e){let r=O(e),{passages:o,before:n,error:i}=te(e),s=_(e),m=o?.filter(({id:d},k)=>r.isUnfolded||k<oe||s[d])??[],l=m.length!==(o?.length??0),f=d=>s[d]&&o?.every(k=>k.id!==d)&&d>=(n??0)&&d<(r.from||1/0),c=d=>a`<li>
    <p class="caution" role="alert">${t("memory.erased")}</p>
    ${P(e,d,t("command.edit_journal"),()=>D(e,d,"memory.add_apart"))}
  </li>`,p=()=>(l?r.isUnfolded=!0:r.from=n??0,e.changed()),$=e.outbox.pending.filter(({command:d})=>d==="write_journal");return a`
    <section class="card journal">
      <h2>${t("memory.journal")}</h2>
      ${u(E(e,"write_journal"),()=>P(e,R,t("memory.write"),()=>D(e,R,"command.write_journal")))}
      ${L(i)} ${u(o?.length===0,()=>a`<p class="muted">${t("memory.empty")}</p>`)}
      ${u(r.from,()=>a`<button @click=${()=>J(e,0)}>${t("memory.latest")}</button>`)}
      <ol>
        ${$.map(({args:d})=>a`<li><small>${t("page.sending")}</small>${N(d.text)}</li>`)}
        ${Object.keys(s).map(Number).filter(f).map(c)} ${M(m,({id:d})=>d,d=>ae(e,d))}
      </ol>
      ${u(l||n,()=>a`<button @click=${p}>${t("memory.older")}</button>`)}
    </section>
  `}var y=class{query={};found;struck=[];before=null;isBusy=!1;error="";#e=0;async fetch(r,o){let n=++this.#e,i=Object.entries(this.query).filter(([,c])=>c.trim()),s=Object.fromEntries(i.map(([c,p])=>[c,c==="evening"?Number(p):p]));if(Object.assign(this,{isBusy:i.length>0,error:""},!i.length&&{found:void 0,before:null}),r.changed(),!i.length)return;let m=await v("search",{bearer:r.admission.token,body:{...s,before:o}}).catch(c=>({error:x(c)}));if(n!==this.#e)return;let[l,f]=o?[this.found??[],this.struck]:[[],[]];Object.assign(this,m,{isBusy:!1,found:l.concat(m.found??[]),struck:f.concat(m.struck??[])}),r.changed()}};function h(e,r,o,n){let i=({target:m})=>(r.query[o]=m.value,r.fetch(e)),s=[["",t(`memory.any_${o}`)],...n];return a`<select aria-label=${t(`memory.${o}`)} @change=${i}>
    ${s.map(([m,l])=>a`<option value=${m} .selected=${m===(r.query[o]??"")}>${l}</option>`)}
  </select>`}var A=e=>e.map(r=>[r,t(`memory.kind.${r}`)]),C=e=>[...F(e).outline?.evenings??[]].reverse().map(r=>[String(r.number),K(r)]);function me(e,r){e.panel="sheets",e.changed(),requestAnimationFrame(()=>document.querySelector(`#sheets .appearances-link[data-character="${CSS.escape(r)}"]`)?.closest("article")?.scrollIntoView())}function ce(e,{seq:r,at:o,entry:n,passage:i,evening:s,character:m}){if(m)return a`<button class="quiet" @click=${()=>me(e,m)}>${t("memory.open_sheet")}</button>`;if(n)return a`<button class="quiet" @click=${()=>z(e,n)}>${t("memory.open_entry")}</button>`;if(i)return a`<button class="quiet" @click=${()=>J(e,i)}>${t("memory.read")}</button>`;let l=s??F(e).outline?.evenings.filter(({first:c})=>c<=r).at(-1)?.number,f=[l&&t("replay.evening",{number:l}),!s&&j.format(o)].filter(Boolean).join(" · ");return a`<a href=${w(e.admission,s?{replay:s}:{replay:"",at:r})}>${f}</a>`}function B(e,r,o){let{found:n,struck:i,isBusy:s,before:m,error:l}=r,f=p=>a`
    <li>
      <div class="row">
        ${ce(e,p)} ${u(p.audience,()=>a`<small>${I("lock")} ${p.audience}</small>`)}
        ${u(i.includes(p.seq),()=>a`<small>${t("page.struck")}</small>`)}
      </div>
      <p>${p.line}</p>
    </li>
  `,c=n&&(n.length?t(m?"memory.found_so_far":"memory.found",{count:n.length.toLocaleString(b)}):o);return a`
    <p class=${l?"error":"muted"} role="status">${l||(s&&!n?t("memory.searching"):c)}</p>
    <div class="found" aria-busy=${s}>
      <ol>${n?.map(f)}</ol>
      ${u(m,()=>a`<button @click=${()=>s||r.fetch(e,m??void 0)}>${t("memory.further")}</button>`)}
    </div>
  `}var le=2e3,ue=20,de=g(()=>({results:new y,seq:0,isResting:!1}));function Z(e,r){let o=de(e),n=e.entries.at(-1)?.seq??0,i=o.results.query.about!==r;i&&((o.results=new y).query={about:r});let{results:s}=o;return(i||n!==o.seq&&!o.isResting&&!s.isBusy&&(s.found?.length??0)<=ue)&&(Object.assign(o,{seq:n,isResting:!0}),s.fetch(e).then(()=>setTimeout(()=>(o.isResting=!1,e.changed()),le))),a`
    <section class="appearances">
      <h3>${t("memory.appearances")}</h3>
      ${u(s.before||s.query.kind||s.query.evening,()=>a`<div class="filters">
          ${h(e,s,"kind",A(["message","roll","scene","play"]))} ${h(e,s,"evening",C(e))}
        </div>`)}
      ${B(e,s,t("memory.no_appearance"))}
    </section>
  `}function pe(e,r){let o=e.view.characters.find(({id:n})=>n===r.get("character"));return a`
    <main class="screen character-page">
      <a href=${w(e.admission)}>${t("page.back")}</a>
      ${o?a`<div class="row">
              ${V(e,o.id)}
              <h1 dir="auto">${o.name}</h1>
              ${U([o.seat&&e.seatName(o.seat),o.retired&&t("memory.retired")])}
            </div>
            ${Z(e,o.id)}`:a`<p role="alert">${t("memory.no_character")}</p>`}
      ${H(e)}
    </main>
  `}var fe=({admission:e,view:{characters:r}})=>u(r.length,()=>a`<details class="card everyone-met">
      <summary>${t("memory.cast",{count:r.length})}</summary>
      <ul>${r.map(({id:o,name:n})=>a`<li><a href=${w(e,{character:o})}>${n}</a></li>`)}</ul>
    </details>`);var ye=["story","message","roll","scene","binder","place","character","note","journal","evening","sheet"],he=g(()=>new y);function ge(e,r){let o=he(e),{table:{seats:n},characters:i}=e.view,s=[...n,...i].map(({id:c,name:p},$)=>[c,$<n.length?t("memory.by",{name:p}):p]);function m(c){c.preventDefault(),o.found=void 0,o.fetch(e)}let l=()=>(o.query={},o.fetch(e),r()),f=({target:c})=>o.query.text=c.value;return a`
    <div class="search" role="search" @keydown=${({key:c})=>c==="Escape"&&l()}>
      <form @submit=${m}>
        <input dir="auto" type="search" maxlength="200" aria-label=${t("memory.search")} .value=${q(o.query.text??"")} @input=${f} />
        <button class="primary">${t("memory.find")}</button>
        <button type="button" class="icon-button" aria-label=${t("page.dismiss")} @click=${l}>✕</button>
      </form>
      <div class="filters">
        ${h(e,o,"kind",A(ye))} ${h(e,o,"who",s)} ${h(e,o,"evening",C(e))}
      </div>
      ${B(e,o,t("memory.none"))}
    </div>
  `}export{Z as appearances,fe as castCard,pe as characterScreen,ie as journalCard,ge as searchBox};
export const tableeStyle=".search{display:flex;flex-direction:column;gap:.4rem;min-height:0;max-height:75%;padding:.5rem .75rem;border-bottom:1px solid var(--line);background:var(--wash)}.search form,.filters{display:flex;flex:none;gap:.35rem}.search form button{flex:none}.filters select{padding-inline:.4rem;font-size:.92rem;text-overflow:ellipsis}.search .found{overflow-y:auto}:is(.search,.appearances) .found li{margin-bottom:.35rem;padding:0 .6rem .35rem;border:1px solid var(--line);border-radius:10px;background:var(--card)}:is(.search,.appearances) .found li :is(a,button){display:flex;align-items:center;min-height:32px;padding:0;color:var(--accent);font-size:.84rem}:is(.search,.appearances) .found li p{white-space:pre-wrap}.appearances{display:grid;gap:.5rem}.everyone-met{display:block;padding-block:.2rem}.everyone-met a{display:block;padding:.6rem 0}.journal>ol>li{display:grid;gap:.35rem;padding:.5rem 0 .2rem;border-top:1px solid var(--line)}.journal>ol>li>details>blockquote{margin-inline:0;padding-left:.6rem;border-left:3px solid var(--line)}\n";
