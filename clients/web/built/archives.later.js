import{a as ae}from"./shared-features-replay-frame-table.js";import{Aa as je,B as I,Ba as Ie,C as se,Ca as ne,Da as Pe,Ea as ze,Fa as Be,Ga as He,I as ke,J as P,K as k,L as z,M as _e,N as _,O as qe,Oa as Ge,P as y,Q as xe,Sa as Ve,Ta as We,Va as Ke,Wa as Ue,X as g,Xa as Je,Y as Te,Ya as Ye,Z as Se,Za as Qe,_a as V,a as i,ab as W,b as M,ca as Ee,db as Xe,ea as Me,eb as Ze,fb as oe,g as d,h as O,hb as et,ia as Oe,jb as T,kb as A,l as ye,lb as L,mb as tt,n as re,nb as K,o as $e,ob as U,pa as F,pb as rt,qa as B,r as v,ra as Ae,s as b,sa as H,t as be,ta as G,u as o,ua as Le,v as we,va as Ce,wa as Re,xa as Fe,ya as Ne,za as De}from"./main.js";b({"proofs.no_dice":["Cet événement n’a pas de dés.","This event has no dice."],"proofs.recomputed":["Ce navigateur a refait le calcul ({dice}) :","This browser worked the dice out again ({dice}):"],"proofs.was_revealed":["Ce jet était secret ; il a été révélé à l’événement {seq}.","This roll was secret; it was revealed at event {seq}."],"proofs.trusted":["L’engagement du serveur est plus ancien que ce qui a été relu ici.","The server’s commitment is older than what was read here."],"proofs.tied":["Ce jet fait bien partie de l’histoire que cet appareil suit.","This roll is part of the history that this device follows."],"proofs.untied":["Ce jet est trop ancien pour être rattaché ici à vos reçus ; « tablee verify » le fait sur votre archive.","This roll is too old to be tied to your receipts here; “tablee verify” does it on your archive."],"proofs.request.signed":["Demande signée par un appareil de {name}, avec la clé","Request signed by a device of {name}’s, with the key"],"proofs.request.unseen":["Son contenu ne vous est pas montré.","What it says is not shown to you."],"proofs.request.unsigned":["La demande n’est pas signée.","The request is not signed."],"proofs.values":["Les valeurs","The values"],"proofs.commitment":["Engagement du serveur, publié avant","The server’s commitment, published before"],"proofs.secret":["Secret du serveur","The server’s secret"],"proofs.nonce":["Hasard de qui lance","The roller’s nonce"],"proofs.nonce_hash":["Empreinte du hasard de qui lance","Hash of the roller’s nonce"],"proofs.share":["Part de {name}, témoin","Share of {name}, a witness"],"proofs.signature":["Signature de qui lance","The roller’s signature"],"proofs.head":["Empreinte de l’événement {seq}","Head at event {seq}"],"proofs.missing":["manque","missing"]});var Et=["expr","text"];function st(t,e){return Array.isArray(e)?e.map(r=>st(t,r)).join(", "):typeof e=="object"?JSON.stringify(e):[...t.view.characters,...t.view.table.seats].find(({id:r})=>r===e)?.name??we(e)}function Mt(t,e){let{command:r,args:n}=Le(e),s=([l,c])=>i`<dt>${Me(r,{name:l})}</dt><dd dir="auto">${Et.includes(l)?c:st(t,c)}</dd>`,a=Object.entries(n).filter(([,l])=>Array.isArray(l)?l.length:l);return i`<b>${be(`command.${r}`)??r}</b><dl>${a.map(s)}</dl>`}function nt(t,{opener:{mark:e},later:{claim:r}},n){return!e||!r?.proof?"":r.signed?i`
    <div class="signed-request">
      <p>${o("proofs.request.signed",{name:t.seatName(Ce(e))})} ${je(e.signed.key)}</p>
      ${n?i`<blockquote>${Mt(t,n)}</blockquote>`:i`<small>${o("proofs.request.unseen")}</small>`}
    </div>
  `:i`<p class="signed-request">${o("proofs.request.unsigned")}</p>`}var Ot=200,J=new WeakMap;async function At(t,e,r){let{monitor:n,admission:s}=t,a=n.newReader(),l=!0;async function c(u,p){for await(let f of K(s.token,u,()=>p)){let[h,R]=[a.read(f),A(t.entries,f.seq)];h?.fault&&h.entry===f&&n.raiseAbout(f,h.fault),(f.seq===e||f.type==="revealed"&&f.data?.seq===e)&&(r.verdict=h),f.request&&f.seq<=e&&r.requests.set(f.seq,f.request),l&&=!L(h),!(!R||f.seq<e)&&(k(R.wire?.head,f.wire?.head)?r.tied=l:n.raiseAbout(r.verdict?.entry??R,"two_faced"))}}e<=n.seq&&await c(Math.max(0,e-Ot),e),await a.settled;let m=U(r.verdict);(m||r.verdict?.trusted)&&(a=n.newReader(),await c(Math.max(0,Math.min(e-T,(m??e)-2)),e),await a.settled),r.read=!0,t.changed(),r.verdict&&(n.seq-e<=T||n.reveals.has(e))&&await c(e,n.seq),r.tied??=!1,t.changed(),await a.settled}function Lt(t,{mark:e,opening:r},n){let s=e?[[o("proofs.commitment"),e.spent]]:[];r?s.push([o("proofs.secret"),r.secret],[o("proofs.nonce"),r.nonce]):e&&s.push([o("proofs.nonce_hash"),e.nonce_hash]);for(let{seat:a,nonce:l}of Re(e??{}))s.push([o("proofs.share",{name:t.seatName(a)}),l]);return e?.signed&&s.push([o("proofs.signature"),e.signed.signature]),s.push([o("proofs.head",{seq:n.seq}),n.wire?.head]),i`
    <details>
      <summary>${o("proofs.values")}</summary>
      <dl>${s.map(([a,l])=>i`<dt>${a}</dt><dd>${l?.length?i`<code>${ke(l)}</code>`:o("proofs.missing")}</dd>`)}</dl>
    </details>
  `}function Ct(t,e,{tied:r,requests:n}){let{state:s,code:a,why:l}=Ne(t,e),{faces:c,trusted:m,entry:u,opener:p,dice:{sides:f=[]}}=e,h=p.step?u.revealed?void 0:n.get(p.step):p.request;return i`
    <p class="standing" data-proof=${s}>${Fe(s)} ${d(s==="failed",()=>o("proofs.state.failed")+".")} ${l}</p>
    ${d(a==="left_out"||a==="new_key",()=>i`<small>${Ie(t,e,a)}</small>`)}
    ${d(s!=="failed",()=>nt(t,e,p.opening&&h))}
    ${d(u.type==="revealed",()=>i`<p>${o("proofs.was_revealed",{seq:u.seq})}</p>`)}
    ${c?.length?i`<p>${o("proofs.recomputed",{dice:De(f)})} ${I(c,[],f)}</p>`:""}
    ${d(m,()=>i`<small>${o("proofs.trusted")}</small>`)}
    ${d(s!=="failed",()=>i`<small>${o(r===void 0?"proofs.checking":r?"proofs.tied":"proofs.untied")}</small>`)}
    ${Lt(t,p,u)}
  `}function ot(t,e){let{monitor:r}=t,{roster:n}=r.keyring,s=`${e} ${r.reveals.get(e)} ${e<=r.seq} ${n.entries.length} ${n.accepted.size}`,a=J.get(r)?.key===s?J.get(r):void 0;if(!a){let m={key:s,requests:new Map};J.set(r,m),At(t,e,m).catch(u=>m.error=y(u)).then(t.changed)}let l=()=>(J.delete(r),t.changed());function c(){return a?.error?i`<p class="error">${a.error}</p><button @click=${l}>${o("page.retry")}</button>`:a?.read?a.verdict?Ct(t,a.verdict,a):i`<p>${o("proofs.no_dice")}</p>`:i`<p class="waiting">${o("proofs.checking")}</p>`}return i`<div class="proof">${c()}</div>`}var ie=new Map;function at(t,e,r,n){let s=`${e.command} ${r}`,a=(e.fields??[]).filter(({name:u})=>u!=="seq"),l=t.outbox.pending.some(u=>u.form===s),c=(u,p)=>(t.drafts.set(s,u,p,e.args.seq?e:void 0),t.changed());async function m(u){if(u.preventDefault(),l)return;ie.delete(s);let p=await t.send(e,{seq:r,...t.drafts.of(s)},{form:s});p&&ie.set(s,p.message),t.changed()}return i`
    <form data-command=${e.command} @submit=${m}>
      ${Oe(e.command,a,t.drafts.of(s),c)}
      <small>${n}</small>
      ${O(ie.get(s))}
      <button class="primary" ?disabled=${l}>${o(`command.${e.command}`)}</button>
    </form>
  `}function it(t,e){let r=t.view.offers.find(({command:s})=>s==="contest"),n=t.view.contests.some(s=>s.seq===e&&s.seat===t.admission.seat);return!r||n?M:r.blocked?i`<p class="blocked">${r.blocked.message}</p>`:at(t,r,e,o("disputes.reason_hint"))}function lt(t,e){return t.view.offers.filter(({command:n,args:s})=>n==="rule_on_contest"&&e.open.includes(s.seq)).map(n=>i`<h3>${o("disputes.verdict",n.args)}</h3> ${at(t,n,n.args.seq,o("disputes.ruling_hint"))}`)}var Rt=new Intl.DateTimeFormat(v,{dateStyle:"long",timeStyle:"medium"}),Ft=new Intl.DateTimeFormat(v,{timeStyle:"medium"}),Nt=new Intl.DateTimeFormat(v,{dateStyle:"short",timeStyle:"short"});function Y(t,e,r){let n=a=>(new Date(a).toDateString()===new Date(e.at).toDateString()?Ft:Nt).format(a),s=({at:a,type:l,text:c,override:m,struck:u,roll:p},f)=>i`
    <li data-type=${l} class=${u?"undone":""}>
      <time>${n(a)}</time>
      <div>
        <span class="told">${c}</span>
        ${d(u,()=>i`<small>${o("page.struck")}</small>`)}
        ${d(m,()=>i`<small class="reason">${o("page.override",{reason:m})}</small>`)}
        ${d(p&&p!==e.seq&&p!==r[f-1]?.roll,()=>i`<a class="to-file" href=${g(t.admission,{roll:p})}>${o("disputes.file_of",{seq:p})}</a>`)}
      </div>
    </li>
  `;return d(r.length,()=>i`<ol class="timeline">${r.map(s)}</ol>`)}var Dt=({draw:t,label:e,text:r,faces:n,dropped:s,sides:a})=>t?i`<p class="muted">${r}</p>`:i`<p><small>${e}</small> <span class="faces">${I(n,s,a)}</span></p>`,jt=({text:t,outcomes:e})=>i`
  <p>${t}</p>
  ${d(e.length,()=>i`<ul class="chances">
      ${e.map(({label:r,chance:n,text:s})=>i`
          <li>
            <span>${r}</span>
            <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><rect width=${n} height="1" /></svg>
            <b>${s}</b>
          </li>
        `)}
    </ul>`)}
`,S=(t,e,r)=>i`<section class="card" data-part=${t}><h2>${e}</h2>${r}</section>`;function It(){let t=document.querySelector("[data-part=contests]");t?.scrollIntoView(),t?.querySelector("input, textarea")?.focus()}function ct(t,e){let[r,n]=[lt(t,e),it(t,e.seq)],s=r.length?"ruling":n!==M&&"contest",a=i`
    ${Y(t,e,e.contests)}
    ${d(!e.contests.length,()=>i`<p class="muted">${o("disputes.uncontested")}</p>`)}
    ${d(e.open.length&&t.me?.role!=="gm",()=>i`<p class="waiting">${o("disputes.awaits_gm")}</p>`)}
    ${r} ${n}
  `;return i`
    <p><small>${Rt.format(e.at)}</small><br />${e.summary.join(" ")}</p>
    ${d(s,()=>i`<div class="row"><button @click=${It}>${o(`disputes.to_${s}`)} ↓</button></div>`)}
    ${d(e.revealable&&!t.revealed.has(e.seq),()=>i`<div class="row"><button @click=${()=>He(t,e.seq)}>${o("command.reveal")}</button></div>`)}
    ${d(e.struck,()=>i`<p class="error">${o("disputes.was_struck")}</p>`)}
    ${d(e.before.length,()=>S("before",o("disputes.before"),Y(t,e,e.before)))}
    ${d(e.result.length,()=>S("dice",o("disputes.dice"),[e.dice.map(Dt),Y(t,e,e.result)]))}
    ${d(e.after.length,()=>S("after",o("disputes.after"),Y(t,e,e.after)))}
    ${d(e.dice.length,()=>S("odds",o("disputes.odds"),jt(e.odds)))}
    ${S("proof",o("disputes.proof"),ot(t,e.seq))} ${S("contests",o("disputes.contests"),a)}
    ${S("link",o("disputes.link"),[i`<small>${o("disputes.link_about")}</small>`,W(o("disputes.link_label"),new URL(`#table=${t.admission.campaign}&roll=${e.seq}`,t.address).href,t.changed)])}
  `}var Pt=new Intl.NumberFormat(v,{maximumFractionDigits:1}),zt=new Intl.NumberFormat(v,{notation:"compact"}),mt=({from:t,to:e})=>t===e?String(t).replace("-","−"):`${t}–${e}`;function Bt(t){let e=1.03*Math.max(...t.flatMap(({seen:n,expected:s})=>[n,s])),r=n=>{let s=o("disputes.bar",{faces:mt(n),seen:n.seen,expected:Pt.format(n.expected)});return i`
      <li title=${s}>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label=${s}>
          <rect x="0.12" width="0.76" y=${1-n.seen/e} height=${n.seen/e} />
          <path d="M0 ${1-n.expected/e}h1" />
        </svg>
        <span aria-hidden="true">${n.from===n.to?mt(n):`≤${zt.format(n.to)}`}</span>
      </li>
    `};return i`<ol class="histogram">${t.map(r)}</ol>`}var Ht=({sides:t,label:e,figures:r,bars:n,verdict:s,text:a})=>i`
  <div class="series" data-sides=${t} data-verdict=${s}>
    <h3>${e}</h3>
    <small>${r}</small> ${Bt(n)}
    <p>${a}</p>
  </div>
`,dt=(t,e)=>i`
  <section class="card" data-verdict=${e.verdict}>
    <p><strong>${e.text}</strong></p>
    <p>${se(e.notes)}</p>
    ${d(e.seats.length,()=>i`<small>${o("disputes.legend")}</small>`)}
  </section>
  ${e.seats.map(({seat:r,name:n,notes:s,dice:a})=>i`
      <section class="card" data-seat=${r}>
        <h2>${n}</h2>
        <p>${se(s)}</p>
        ${d(a.length,()=>i`<div class="all-series">${a.map(Ht)}</div>`)}
      </section>
    `)}
  <p><small>${e.method}</small></p>
`;b({"disputes.no_page":["Rien à montrer","Nothing to show"],"disputes.before":["Avant les dés","Before the dice"],"disputes.dice":["Les dés","The dice"],"disputes.after":["Ensuite","Afterwards"],"disputes.odds":["Les chances","The odds"],"disputes.proof":["La preuve","The proof"],"disputes.contests":["Contestations","Contests"],"disputes.was_struck":["L’arbitre a annulé ce jet.","The GM has undone this roll."],"disputes.uncontested":["Personne n’a contesté ce jet.","Nobody has contested this roll."],"disputes.awaits_gm":["L’arbitre doit encore trancher.","The GM has yet to rule."],"disputes.to_contest":["Un désaccord ?","Do you disagree?"],"disputes.to_ruling":["Lire la contestation","Read the contest"],"field.contest.reason":["Qu’est-ce qui ne va pas ?","What is wrong with it?"],"disputes.reason_hint":["Toute la table le lira. Le jeu continue en attendant l’arbitre.","The whole table will read this. Play goes on until the GM rules."],"disputes.verdict":["Votre décision sur le jet nº {seq}","Your decision on roll no. {seq}"],"disputes.ruling_hint":["Elle est publique et définitive, mais ne change rien au jeu : pour corriger le jet, annulez-le ou arbitrez à la table.","It is public and stays on record, but changes nothing in play: to correct the roll, undo or override it at the table."],"disputes.link":["Partager","Share"],"disputes.link_label":["Lien de ce dossier","Link to this file"],"disputes.link_about":["Ce lien marche pour toute personne assise à cette table, qui n’y voit que ce qu’elle a le droit de voir.","This link works for anyone with a seat at this table, and shows only what that seat may see."],"disputes.legend":["Les barres comptent les faces sorties ; le trait montre ce qu’on attend d’un dé honnête.","The bars count the faces rolled; the line shows what a fair die is expected to give."],"disputes.bar":["{faces} : {seen} fois, pour {expected} attendu","{faces}: {seen} time(s), against {expected} expected"]});var Gt=1e3,Vt=["said","lane_opened","intended"],C;async function pt(t,e){let{table:r,path:n,content:s}=t;Object.assign(t,{asked:e,busy:!0,error:""});try{t.content=await _(n,{bearer:r.admission.token})}catch(a){t.error=y(a)}r.changed(),!s&&t===C&&queueMicrotask(()=>document.querySelector(".dispute h1")?.focus()),setTimeout(()=>(t.busy=!1,r.changed()),Gt)}function Wt(t,e){if(!e.has("roll")&&!e.has("luck"))return C=void 0;let r=e.get("roll"),n=r===null?"luck":`rolls/${/^\d{1,15}$/.test(r)?r:0}`;(C?.table!==t||C.path!==n)&&(C={table:t,path:n});let s=C,a=t.entries.findLast(({type:c})=>!Vt.includes(c??""))?.seq??0;s.asked!==a&&!s.busy&&pt(s,a);let l=s.content?.title??o(s.error?"disputes.no_page":"page.loading");return document.title=`${l} · ${t.view.table.name}`,i`
    <main class="screen dispute">
      <div class="row"><a class="button" href=${g(t.admission)}>← ${o("page.back")}</a></div>
      <div>${t.features.map(c=>c.banner?.(t))}</div>
      <h1 tabindex="-1">${l}</h1>
      ${d(s.error,()=>i`
          <p class="error" role="alert">${s.error}</p>
          <div class="row"><button @click=${()=>pt(s,a)}>${o("page.retry")}</button></div>
        `)}
      ${s.content&&(r===null?dt:ct)(t,s.content)}
      ${V(t)}
    </main>
  `}b({"proofs.agree":["Ces reçus racontent la même histoire que la vôtre, jusqu’à l’événement {seq}.","These receipts tell the same history as yours, as far as event {seq}."],"proofs.disagree":["Ces reçus contredisent votre histoire à l’événement {seq}. Gardez les deux fichiers : ils en font la preuve.","These receipts contradict your history at event {seq}. Keep both files: they prove it."],"proofs.other_key":["Ces reçus contredisent votre histoire, mais sont signés d’une autre clé : ils sont faux, ou le serveur a deux clés.","These receipts contradict your history, but another key signed them: they are false, or the server has two keys."],"proofs.not_receipts":["Ce fichier ne contient pas de reçus de Tablée.","This file holds no Tablée receipts."],"proofs.newer_receipts":["Ces reçus viennent d’une version plus récente de Tablée.","These receipts come from a newer version of Tablée."],"proofs.other_campaign":["Ce fichier ne contient aucun reçu de cette campagne.","This file holds no receipt of this campaign."],"proofs.bad_signature":["La signature d’un de ces reçus est fausse : le fichier a été modifié.","The signature of one of these receipts is false: the file was altered."]});var Kt=5e6,Ut=200;function Jt(t){let{campaign:e,seq:r,key:n,head:s,signature:a}=t??{};if(![n,s,a].every(c=>typeof c=="string"&&/^([0-9a-f]{2})+$/i.test(c))||!Number.isSafeInteger(r)||r<1)throw new Error(o("proofs.not_receipts"));return{campaign:e,seq:r,key:P(n),head:P(s),signature:P(a)}}async function Yt(t,e){let r=t.size>Kt?void 0:await t.text().then(JSON.parse).catch(()=>{});if(r?.format===ne&&r.version>Pe)throw new Error(o("proofs.newer_receipts"));if(r?.format!==ne||!Array.isArray(r.receipts))throw new Error(o("proofs.not_receipts"));let s=r.receipts.map(Jt).filter(a=>a.campaign===e).sort((a,l)=>a.seq-l.seq).slice(-Ut);if(!s.length)throw new Error(o("proofs.other_campaign"));for(let a of s)if(!await We(a))throw new Error(o("proofs.bad_signature"));return s.filter(({seq:a})=>a>s[s.length-1].seq-T)}async function Qt({admission:{token:t},monitor:e,entries:r},n){let s=r[r.length-1],[a,l]=[e.newChainReader(),new Set(n.map(({seq:p})=>p))],c=new Map,{head:m}=await tt(t,0,1);for await(let p of K(t,Math.min(n[0].seq,s.seq)-1,()=>s.seq)){let f=A(r,p.seq);if(L(a.read(p))||f&&!k(f.wire?.head,p.wire?.head))throw e.raiseAbout(p,"two_faced"),new Error(o("proofs.cause.two_faced"));l.has(p.seq)&&c.set(p.seq,p.wire?.head)}let u=n.find(({seq:p,head:f})=>p<=s.seq?!k(f,c.get(p)):p>m);if(!u&&n[n.length-1].seq>s.seq)throw new Error(o("proofs.offline"));return u}async function Xt(t,e){let{ledger:r}=t.monitor,n=await Yt(e,t.admission.campaign);if(!t.connected)throw new Error(o("proofs.offline"));let s=await Qt(t,n);if(!s)return o("proofs.agree",{seq:n[n.length-1].seq});throw[r.key,...ze(r).map(({key:a})=>a)].some(a=>k(a,s.key))?(r.raise({kind:"friend",seq:s.seq,head:s.head,receipts:[s]}),new Error(o("proofs.disagree",{seq:s.seq}))):new Error(o("proofs.other_key"))}var Zt=3e4,er=["bookmarked","bookmark_removed","evening_started","evening_ended","struck","restored"],tr=80,ut=new WeakMap,le=t=>_("evenings",{bearer:t.admission.token});function Q(t){let e=ut.get(t),r=t.entries.filter(({seq:a})=>a>(e?.seq??0)),n=e&&(r.length||e.failure)&&Date.now()-e.at>Zt;if(e&&!n&&!r.some(({type:a=""})=>er.includes(a)))return e;let s={outline:e?.outline,failure:"",seq:t.entries.at(-1)?.seq??0,at:Date.now()};return ut.set(t,s),le(t).then(a=>s.outline=a,a=>s.failure=y(a)).then(t.changed),s}function X(t,e,r,n){async function s(a){a.preventDefault();let l=a.currentTarget,c=new FormData(l).get("name");l.reset(),await B(t,"bookmark",r?{name:c,seq:r}:{name:c})?n?.():l.elements[0].value=String(c)}return i`
    <form class="bookmarking" @submit=${s}>
      <label class="field">
        <span>${e}</span>
        <input dir="auto" name="name" required maxlength=${tr} autocomplete="off" placeholder=${o("replay.bookmark_hint")} />
      </label>
      <button>${o("replay.add")}</button>
    </form>
  `}var rr=200,sr=["roster","split","epoch"],nr={alarmAbout:()=>{},doubtOf:()=>{}},Z=class{#e=new WeakMap;#t=[];#r=!1;#n=!1;#a=Promise.resolve();#s;#i;#o;constructor(e,r){this.#s=e,this.#i=r,this.#o=this.#c()}close(){this.#n=!0}add(e){this.#l(async()=>{let{live:r}=this.#s;for(;r&&r.monitor.seq<(e.at(-1)?.seq??0)&&!this.#n;)await new Promise(n=>setTimeout(n,rr));this.#t.push(...e),this.#d(e)})}finish(){this.#l(async()=>{let e=[...this.#t];for(;e.length&&!this.#n;){await this.#o.settled;let r=this.#t[0].seq,n=e.map(a=>U(this.#e.get(a))??1/0).filter(a=>a>=e[0].seq-T),s=await this.#p(Math.max(1,Math.min(...n)-1),r-1);if(!s.length)return;this.#t=[...s,...this.#t],this.#m()}})}monitorFor(e){let{live:r,roster:n}=this.#s,s=a=>(r?.monitor.keyring.accept(a),this.#m());return{verdicts:this.#e,reveals:new Map(e.flatMap(({seq:a,revealed:l})=>l?[[l.seq,a]]:[])),ledger:r?.monitor.ledger??nr,keyring:{roster:n(),accept:s},unconfirmed:r?.monitor.unconfirmed,isMisled:a=>this.#r||!!r?.monitor.isMisled(a)}}#l(e){this.#a=this.#a.then(e).catch(console.warn)}#c(){let{presenters:e,roster:r}=this.#s,n=Object.assign({},...e.map(s=>s.dieSizes));return new rt(n,r(),(s,a)=>this.#r||=sr.includes(a))}#m(){this.#o=this.#c(),this.#d(this.#t)}#d(e){if(this.#n)return;let{live:r}=this.#s,n=new Map(r?.monitor.ledger.receipts.map(({seq:s,head:a})=>[s,a]));for(let s of e){let a=this.#o.read(s);a&&this.#e.set(s,a);let l=A(r?.entries??[],s.seq)?.wire?.head??n.get(s.seq);this.#r||=L(a)||!!(l&&!k(l,s.wire?.head))}this.#i(),this.#o.settled.then(this.#i)}async#p(e,r){let n=[];for await(let s of e<=r?this.#s.frames({first:e,last:r}):[])n.push(...s.flatMap(({events:a})=>a).filter(({seq:a})=>a>=e&&a<=r).map(G));return n}};var te=[.5,1,2,4,8],or=1400,ar=25,ir=8e3,ce=120,ee=class{frames=[];seq=0;speed=1;playing=!1;loading=!1;failure="";#e=[];#t;#r=ce;#n=!1;#a=0;#s=0;constructor(e,r){this.source=e,this.changed=r,this.evening=e.evenings[0]}get index(){let e=this.frames.findIndex(r=>r.seq>=this.seq);return e<0&&!this.loading&&!this.failure?this.frames.length-1:e}get frame(){return this.frames[this.index]}get showsAll(){return(this.frame?.count??0)<=this.#r}tableAt({view:e,count:r}){let n=this,s=this.#e.slice(Math.max(0,r-this.#r),r);return ae(this.source,e,s,{monitor:this.#t?.monitorFor(s),changed:this.changed,readEarlier:()=>this.#l(),get reading(){return n.#n},set reading(a){n.#n=a}})}async open(e,r=e.first){let n=++this.#s;Object.assign(this,{evening:e,frames:[],loading:!0,failure:""}),this.#e=[],this.#t?.close();let s=this.#t=new Z(this.source,this.changed);this.seek(r);try{let a={offers:[]};for await(let l of this.source.frames(e)){if(n!==this.#s)return;let c=this.#e.length;for(let{events:m,sections:u}of l)this.#c(a={...a,...u},m,u);s.add(this.#e.slice(c)),this.changed()}s.finish()}catch(a){n===this.#s&&(this.failure=y(a))}n===this.#s&&(this.loading=!1),this.changed()}close(){this.#s++,this.#t?.close(),this.playing=!1,clearTimeout(this.#a)}seek(e){this.seq=e,this.#r=ce,this.#n=!1,this.#i(),this.changed()}step(e,r=()=>!0){let{index:n}=this,s=e>0?this.frames.slice(n+1):this.frames.slice(0,n).reverse();this.playing=!1,this.seek(n>=0&&s.find(r)?.seq||this.seq)}toggle(){this.playing=!this.playing;let e=!this.loading&&this.index===this.frames.length-1;this.seek(this.playing&&e?this.evening.first:this.seq)}setSpeed(e){this.speed=e,this.seek(this.seq)}#i(){if(clearTimeout(this.#a),!this.playing)return;let e=this.#e[(this.frame?.count??0)-1]?.data?.text?.length??0;this.#a=setTimeout(()=>this.#o(),Math.min(or+e*ar,ir)/this.speed)}#o(){let e=this.frame&&this.frames[this.index+1];e&&(this.seq=e.seq),!this.loading&&(!e||e===this.frames.at(-1))&&(this.playing=!1),this.#i(),this.changed()}#l(){this.showsAll||(this.playing=!1,this.#r+=ce,this.#n=!0,this.changed())}#c(e,r,n){let s=r.map(G);this.#e.push(...s);for(let{revealed:h}of s)h&&this.source.live?.revealed.add(h.seq);let a=s.map(h=>h.revealed??h),l=ae(this.source,e,a),c=a.filter(h=>h.type&&Be(l,h).length),m=a.find(h=>h.mark?.next);if(!c.length&&!m&&!Object.keys(n).length)return;let[{seq:u,at:p}]=r.slice(-1),f=m&&(c.find(h=>a.indexOf(h)>=a.indexOf(m))??{...m,type:void 0});this.frames.push({seq:u,at:p,view:e,count:this.#e.length,roll:f&&Ke(l,f)})}};b({"replay.title":["Soirées","Evenings"],"replay.evening":["Soirée {number}","Evening {number}"],"replay.which":["Soirée à revoir","Evening to replay"],"replay.heading":["Revoir {name}","Replay of {name}"],"replay.older":["Soirées plus anciennes","Earlier evenings"],"replay.controls":["Lecture de la soirée","Playback"],"replay.position":["Moment de la soirée","Moment of the evening"],"replay.play":["Lire","Play"],"replay.pause":["Pause","Pause"],"replay.previous":["Action précédente","Previous action"],"replay.next":["Action suivante","Next action"],"replay.previous_roll":["Jet précédent","Previous roll"],"replay.next_roll":["Jet suivant","Next roll"],"replay.speed":["Vitesse","Speed"],"replay.jump":["Aller à…","Go to…"],"replay.rolls":["Jets","Rolls"],"replay.bookmarks":["Signets","Bookmarks"],"replay.bookmark":["Poser un signet","Add a bookmark"],"replay.bookmark_name":["Nom du signet","Name of the bookmark"],"replay.bookmark_now":["Marquer ce moment","Bookmark this moment"],"replay.bookmark_hint":["Le pont s’effondre","The bridge gives way"],"replay.add":["Marquer","Add"],"replay.remove":["Retirer le signet {name}","Remove the bookmark {name}"],"replay.fork":["Repartir d’ici dans une nouvelle campagne","Go on from here in a new campaign"],"replay.view_as":["Point de vue","Point of view"],"replay.as_me":["Ma vue","My view"],"replay.as_table":["Vue de la table","The table’s view"],"replay.as_seat":["Vue de {name}","{name}’s view"],"replay.as_warning":["Les secrets de {name} vous restent cachés.","{name}’s own secrets stay hidden from you."],"replay.export":["Emporter le récit","Take the story with you"],"replay.export_what":["Quelle partie","Which part"],"replay.everything":["Toute la campagne","The whole campaign"],"replay.public_only":["Sans mes secrets, pour le partager","Without my secrets, to share it"],"replay.markdown":["À lire (Markdown)","To read (Markdown)"],"replay.html":["À revoir sans serveur (HTML)","To replay with no server (HTML)"],"replay.no_picture":["Son image n’est pas dans ce fichier.","Its picture is not in this file."],"replay.cut_file":["Ce fichier est incomplet ou abîmé. Téléchargez-le de nouveau.","This file is cut short or damaged. Download it again."]});var lr=new Intl.DateTimeFormat(v,{dateStyle:"medium"}),E=new Intl.DateTimeFormat(v,{hour:"2-digit",minute:"2-digit"}),N=({number:t,started:e})=>`${o("replay.evening",{number:t})} · ${lr.format(e)}`;var cr={previous_roll:"M11 7l-5 5 5 5M18 7l-5 5 5 5",previous:"M14.5 7l-5 5 5 5",play:"M8 5l11 7-11 7z",pause:"M7 5h3v14H7zM14 5h3v14h-3z",next:"M9.5 7l5 5-5 5",next_roll:"M6 7l5 5-5 5M13 7l5 5-5 5",bookmark:"M7 4h10v16l-5-4-5 4z",fork:"M12 21v-8L6 7V3M12 13l6-6V3",back:"M19 12H5M11 6l-6 6 6 6"},ft=70,x=t=>i`<svg class="replay-sign" viewBox="0 0 24 24" aria-hidden="true"><path d=${cr[t]} /></svg>`,me=t=>t.roll,ht=(t,e)=>t.setSpeed(te[te.indexOf(t.speed)+e]??t.speed),de={" ":t=>t.toggle(),ArrowLeft:t=>t.step(-1),ArrowRight:t=>t.step(1),"Shift+ArrowLeft":t=>t.step(-1,me),"Shift+ArrowRight":t=>t.step(1,me),Home:t=>t.seek(t.evening.first),End:t=>t.seek(t.evening.last),"+":t=>ht(t,1),"-":t=>ht(t,-1)};function gt(t,e){let{key:r,shiftKey:n,target:s}=e,a=`select, textarea, input:not([type=range])${r===" "?", button, summary":""}`;if(e.ctrlKey||e.metaKey||e.altKey||s instanceof Element&&s.matches(a))return;let l=n&&de[`Shift+${r}`]||de[r];l&&(e.preventDefault(),l(t))}var q=({target:t})=>t.value;function mr(t){let{evening:e,source:r,frames:n}=t,s=r.bookmarks.filter(({seq:m})=>m>=e.first&&m<=e.last).sort((m,u)=>m.seq-u.seq),a=n.filter(me).map(({seq:m,at:u,roll:p})=>({seq:m,name:`${E.format(u)} ${p}`})),l=({seq:m,name:u})=>i`<option value=${m} .selected=${m===t.seq}>${u.length>ft?`${u.slice(0,ft)}…`:u}</option>`,c=m=>q(m)&&(t.playing=!1,t.seek(Number(q(m))));return i`
    <select class="jump" aria-label=${o("replay.jump")} ?disabled=${!s.length&&!a.length} @change=${c}>
      <option value="" .selected=${![...s,...a].some(({seq:m})=>m===t.seq)}>${o("replay.jump")}</option>
      ${d(s.length,()=>i`<optgroup label=${o("replay.bookmarks")}>${s.map(l)}</optgroup>`)}
      ${d(a.length,()=>i`<optgroup label=${o("replay.rolls")}>${a.map(l)}</optgroup>`)}
    </select>
  `}function vt(t,e){let{evening:r,frame:n,playing:s}=t,a=n?E.format(n.at):"…",l=(c,m,u,p="")=>i`<button class=${p} aria-label=${m} title=${m} aria-keyshortcuts=${u===" "?"Space":u} @click=${()=>de[u](t)}>${x(c)}</button>`;return i`
    <section class="scrubber" aria-label=${o("replay.controls")}>
      <div class="track">
        <input
          type="range"
          aria-label=${o("replay.position")}
          aria-valuetext=${a}
          min=${r.first}
          max=${r.last}
          .value=${String(t.seq)}
          @input=${c=>t.seek(Number(q(c)))}
        />
        <time>${a}</time>
      </div>
      <div class="transport">
        ${l("previous_roll",o("replay.previous_roll"),"Shift+ArrowLeft")} ${l("previous",o("replay.previous"),"ArrowLeft")}
        ${l(s?"pause":"play",s?o("replay.pause"):o("replay.play")," ","primary")}
        ${l("next",o("replay.next"),"ArrowRight")} ${l("next_roll",o("replay.next_roll"),"Shift+ArrowRight")}
        <select aria-label=${o("replay.speed")} @change=${c=>t.setSpeed(Number(q(c)))}>
          ${te.map(c=>i`<option value=${c} .selected=${c===t.speed}>×${c.toLocaleString(v)}</option>`)}
        </select>
      </div>
      <div class="tools">${mr(t)} ${e}</div>
    </section>
  `}var pe=4,D=!1;function dr(t,{id:e,seq:r,name:n,by:s}){let a=F(t,"remove_bookmark")&&(s===t.admission.seat||t.me?.role==="gm");return i`
    <li>
      <a href=${g(t.admission,{replay:"",at:String(r)})}>${x("bookmark")} ${n}</a>
      ${d(a,()=>i`<button class="icon-button" aria-label=${o("replay.remove",{name:n})} @click=${()=>B(t,"remove_bookmark",{seq:e})}>✕</button>`)}
    </li>
  `}function pr(t,e,r){let n=r.filter(({seq:s})=>s>=e.first&&s<=e.last).sort((s,a)=>s.seq-a.seq);return i`
    <li>
      <a class="button" href=${g(t.admission,{replay:String(e.number)})}>
        ${x("play")} <span>${N(e)} <small>${E.format(e.started)} – ${E.format(e.ended)}</small></span>
      </a>
      ${d(n.length,()=>i`<ul class="bookmarks">${n.map(s=>dr(t,s))}</ul>`)}
    </li>
  `}async function ur(t,e){e.preventDefault();let r=new FormData(e.target),n=e.submitter.value,s=String(r.get("evening")),a=new URLSearchParams({format:n,lang:v,zone:E.resolvedOptions().timeZone});s&&a.set("evening",s),r.has("public")&&a.set("as","table"),D=!0,t.changed();try{let l=await z(`chronicle?${a}`,{bearer:t.admission.token}),c=[t.view.table.name,s&&o("replay.evening",{number:s})].filter(Boolean).join(" - ");H(`${c}.${n}`,await l.blob())}catch(l){t.warn(y(l))}D=!1,t.changed()}var fr=(t,e)=>i`
  <form class="card" aria-busy=${D} @submit=${r=>ur(t,r)}>
    <h2>${o("replay.export")}</h2>
    <select name="evening" aria-label=${o("replay.export_what")}>
      <option value="">${o("replay.everything")}</option>
      ${e.map(r=>i`<option value=${r.number}>${N(r)}</option>`)}
    </select>
    <label class="tick"><input type="checkbox" name="public" /> ${o("replay.public_only")}</label>
    <div class="row">
      <button value="md" ?disabled=${D}>${o("replay.markdown")}</button>
      <button value="html" ?disabled=${D}>${o("replay.html")}</button>
    </div>
  </form>
`;function hr(t){let{outline:e,failure:r}=Q(t),n=e?.evenings??[],s=n.map(a=>pr(t,a,e?.bookmarks??[])).reverse();return i`
    <section class="card evenings">
      <h2>${o("replay.title")}</h2>
      ${O(r)}
      ${d(!e&&!r,()=>i`<p class="waiting">${o("page.loading")}</p>`)}
      <ol>${s.slice(0,pe)}</ol>
      ${d(s.length>pe,()=>i`<details><summary>${o("replay.older")}</summary><ol>${s.slice(pe)}</ol></details>`)}
      ${d(F(t,"bookmark"),()=>X(t,o("replay.bookmark_now")))}
      <a class="button" href=${g(t.admission,{recap:""})}>${o("recap.since_act")}</a>
    </section>
    ${d(e,()=>fr(t,n))}
  `}var gr=["play","chronicle","sheets"],ue="chronicle";function yt(t,{back:e,tools:r,notes:n}={}){let{source:s,evening:a,frame:l,failure:c}=t,m=l&&t.tableAt(l);m&&queueMicrotask(Ye(m));let u=d(!c,()=>i`<p class="waiting">${o("page.loading")}</p>`),p=f=>t.open(s.evenings[Number(q(f))]);return i`
    <div class="table replay ${t.showsAll?"shows-all":""}" data-showing=${ue} data-seq=${l?.seq??0} aria-busy=${t.loading} ?data-delays-reload=${t.playing}>
      <header>
        ${e}
        <h1>${o("replay.heading",{name:s.name})}</h1>
        <select aria-label=${o("replay.which")} @change=${p}>
          ${s.evenings.map((f,h)=>i`<option value=${h} .selected=${f.number===a.number}>${N(f)}</option>`)}
        </select>
      </header>
      <div class="banners">
        ${vt(t,r)} ${n} ${m&&[Ae(m),Ge(m)]}
        ${d(c,()=>i`<p class="banner" role="alert">
            <span class="error">${c}</span>
            ${d(s.live,()=>i`<button @click=${()=>t.open(a,t.seq)}>${o("page.retry")}</button>`)}
          </p>`)}
      </div>
      <main id="play" tabindex="0" aria-label=${o("page.tab.play")}>${m?Xe(m):u}</main>
      <section id="chronicle" aria-label=${o("page.tab.chronicle")}>${m?[Ue(m),Je(m)]:u}</section>
      <section id="sheets" tabindex="0" aria-label=${o("page.tab.sheets")}>${m?et(m):u}</section>
      ${Qe(gr,ue,f=>(ue=f,t.changed()))}
    </div>
  `}var vr={id:"",name:"",role:"spectator",removed:!1,bot:!1},yr=400,$,fe=0;function $t(){clearTimeout(fe),$?.player?.close(),$=void 0}addEventListener("hashchange",()=>$?.hash!==location.hash&&$t());addEventListener("keydown",t=>$?.player&&gt($.player,t));async function $r(t,e){let{table:r,through:n}=t;async function*s({first:a,last:l}){for(let c=a-1;c<l;){let m=new URLSearchParams({after:String(c),until:String(l),as:n}),u=await qe(`replay?${m}`,{bearer:r.admission.token});c=u.frames.at(-1)?.events.at(-1).seq??l,yield u.frames}}try{let{evenings:a,bookmarks:l}=await le(r);if($!==t)return;let c=!n&&r.me||vr,m=Number(e.get("at"))||0,p=(m?a.find(({last:R})=>m<=R):a[Number(e.get("replay"))-1])??a[a.length-1],f=()=>r.monitor.keyring.roster,h={name:r.view.table.name,evenings:a,bookmarks:l,presenters:r.games,features:r.features,seat:c,roster:f,frames:s,live:r};t.player=new ee(h,()=>br(t)),t.player.open(p,Math.min(Math.max(m,p.first),p.last))}catch(a){t.failure=y(a),r.changed()}}function bt({table:t,player:e},r){let n={replay:String(e?.evening.number),at:String(e?.seq)};return g(t.admission,r?{...n,as:r}:n)}function br(t){$===t&&(clearTimeout(fe),fe=setTimeout(()=>{location.hash===t.hash&&(history.replaceState(null,"",bt(t,t.through)),t.hash=location.hash)},yr),t.table.changed())}function wr(t,e){let{table:r,through:n}=t,s=r.me?.role==="gm"?r.view.table.seats.filter(({id:c})=>c!==r.admission.seat):[],a=[["",o("replay.as_me")],["table",o("replay.as_table")],...s.map(({id:c,name:m})=>[c,o("replay.as_seat",{name:m})])];function l(){t.naming=!t.naming,e.playing&&e.toggle(),r.changed(),queueMicrotask(()=>document.querySelector(".bookmarking input")?.focus())}return i`
    <select aria-label=${o("replay.view_as")} @change=${c=>location.replace(bt(t,q(c)))}>
      ${a.map(([c,m])=>i`<option value=${c} .selected=${c===n}>${m}</option>`)}
    </select>
    ${d(F(r,"bookmark"),()=>i`<button aria-label=${o("replay.bookmark")} title=${o("replay.bookmark")} aria-expanded=${!!t.naming} @click=${l}>
        ${x("bookmark")}
      </button>`)}
    ${d(r.me?.role==="gm"&&e.frame,()=>i`<a class="button" href=${g(r.admission,{fork:String(e.frame?.seq)})} aria-label=${o("replay.fork")} title=${o("replay.fork")}>
        ${x("fork")}
      </a>`)}
  `}function kr(t,e){let{table:r,through:n}=t,s=()=>(t.naming=!1,r.changed());return i`
    ${d(t.naming,()=>X(r,o("replay.bookmark_name"),e.frame?.seq??e.seq,s))}
    ${d(n&&n!=="table",()=>i`<small class="banner">${o("replay.as_warning",{name:r.seatName(n)})}</small>`)}
    ${V(r)}
  `}function _r(t,e){($?.table!==t||$.hash!==location.hash)&&($t(),$r($={table:t,hash:location.hash,through:e.get("as")??""},e));let{player:r,failure:n}=$,s=g(t.admission);if(!r)return i`<main class="screen"><p role="status">${n??o("page.loading")}</p><a href=${s}>${o("page.back")}</a></main>`;r.source.bookmarks=Q(t).outline?.bookmarks??r.source.bookmarks;let a=i`<a class="back" href=${s} aria-label=${o("page.back")} title=${o("page.back")}>${x("back")}</a>`;return yt(r,{back:a,tools:wr($,r),notes:kr($,r)})}var w=class{#e="";#t;#r="";get busy(){return this.#e!==""}async run(e,r){if(!this.busy){this.#r="";try{await r((n,s)=>{[this.#e,this.#t]=[n,s],e()})}catch(n){this.#r=n instanceof TypeError?o("transfer.cut_short"):y(n)}this.#e="",e()}}draw(){return i`
      ${d(this.busy,()=>i`<label class="field"><span>${o(this.#e)}</span><progress value=${this.#t??M}></progress></label>`)}
      ${O(this.#r)}
    `}};b({"transfer.title":["Emporter la campagne","Take the campaign with you"],"transfer.about":["Votre archive contient tout ce que vous avez pu voir. Elle se vérifie sans le serveur.","Your archive holds all that you could see. It can be checked without the server."],"transfer.about_full":["L’archive complète contient aussi les secrets des autres. C’est elle qui s’importe sur un autre serveur.","The full archive also holds the others’ secrets. It is the one that another server can import."],"transfer.about_table":["L’archive pour la table permet à chacune de revérifier les règles. Elle ne tait que les messages privés, les notes et le classeur : mains, jets secrets et personnages cachés y sont.","The table’s archive lets every player run the rules again. It withholds only whispers, notes and the binder: hands, secret rolls and hidden characters are in it."],"transfer.export_table":["Télécharger l’archive pour la table (elle en est avertie)","Download the table’s archive (the table is told)"],"transfer.table_file":["pour la table","for the table"],"transfer.exporting":["Téléchargement de l’archive","Downloading the archive"],"transfer.cut_short":["La connexion a été coupée en route. Réessayez.","The connection was cut on the way. Try again."],"transfer.file":["Archive complète (.tablee)","Full archive (.tablee)"],"transfer.import_it":["Importer","Import"],"transfer.sending":["Envoi de l’archive","Sending the archive"],"transfer.checking":["Vérification des événements","Checking the events"],"transfer.fork":["Créer une branche","Fork the campaign"],"transfer.fork_now":["Une nouvelle campagne repart d’ici, avec les mêmes places et des dés neufs. Celle-ci ne change pas. Pour partir d’un autre moment, rejouez une soirée.","A new campaign goes on from here, with the same seats and fresh dice. This one does not change. To start from another moment, replay an evening."],"transfer.fork_then":["Une nouvelle campagne repart du moment choisi, avec les mêmes places et des dés neufs. Celle-ci ne change pas.","A new campaign goes on from the chosen moment, with the same seats and fresh dice. This one does not change."],"transfer.fork_name":["{name} (branche)","{name} (fork)"],"transfer.forking":["Copie en cours","Copying"],"transfer.key_hint":["Elle est dans le lien que le serveur affiche à son démarrage, ou dans votre lien d’arbitre. Avec celui-ci, la table est avertie de la copie.","It is in the link that the server prints when it starts, or in your GM link. With the latter, the table is told of the copy."],"transfer.ready":["« {name} » est prête","“{name}” is ready"],"transfer.send_links":["Envoyez à chacune son lien maintenant : il ouvre sa place. Cet onglet les garde jusqu’à sa fermeture ; ensuite, l’arbitre pourra en refaire.","Send each person her link now: it opens her seat. This tab keeps them until it closes; after that, the GM can make others."],"transfer.forget_links":["Oublier ces liens","Forget these links"],"transfer.confirm_forget":["Effacer ces liens de cet onglet ? Ceux que vous avez envoyés restent valables.","Erase these links from this tab? Those that you have sent still work."],"transfer.open":["Ouvrir comme arbitre","Open as the GM"],"verify.title":["Vérifier une archive","Check an archive"],"verify.about":["Déposez-la sur la page, ou choisissez-la ({most} Mo au plus). Elle est envoyée au serveur, qui refait les dés et les règles, et ne la garde pas.","Drop it on the page, or pick it ({most} MB at most). It is sent to the server, which works the dice and the rules out again, and does not keep it."],"verify.pick":["Choisir une archive","Pick an archive"],"verify.checking":["Vérification de l’archive","Checking the archive"],"verify.too_large":["Cette archive dépasse {most} Mo. Vérifiez-la avec « {command} ».","This archive is over {most} MB. Check it with “{command}”."],"verify.not_an_archive":["Ce fichier n’est pas une archive de Tablée. S’il est compressé, décompressez-le d’abord.","This file is not a Tablée archive. If it is zipped, unzip it first."],"verify.archive_cut":["Cette archive est tronquée. Téléchargez-la de nouveau.","This archive is incomplete. Download it again."],"verify.archive_newer":["Cette archive vient d’un Tablée plus récent que ce serveur.","This archive comes from a newer Tablée than this server."],"verify.sound":["Tout se tient : les règles, appliquées de nouveau, donnent les mêmes résultats.","It all adds up: run again, the rules give the same results."],"verify.unchecked":["Rien de faux n’a été trouvé, mais les règles n’ont PAS toutes été vérifiées.","Nothing false was found, but the rules were NOT all checked."],"verify.failed":["Cette archive ÉCHOUE à la vérification.","This archive FAILS the check."],"verify.first_bad":["Le premier événement en cause est le nº {seq}. Le fichier a été abîmé ou modifié, ou le serveur n’a pas suivi les règles.","The first event at fault is no. {seq}. The file was damaged or altered, or the server did not follow the rules."],"verify.reasons":["Le détail (en anglais)","The details"],"verify.distrust":["C’est le serveur de l’hôte qui a fait cette vérification. Si vous vous méfiez de l’hôte, refaites-la avec votre propre installation de Tablée :","The host’s server made this check. If you distrust the host, make it again with your own installation of Tablée:"],"verify.other_campaign":["Cette archive est celle d’une autre campagne.","This archive is another campaign’s."],"verify.unsigned_past":["Ce qui précède l’événement {seq} n’est PAS signé par le serveur dont il dit venir.","What comes before event {seq} is NOT signed by the server that it is said to come from."],"verify.event":["Événement {first} :","Event {first}:"],"verify.events":["Événements {first} à {last} :","Events {first} to {last}:"],"verify.unchecked.seat":["l’archive d’une place ne permet de refaire que les jets libres. Demandez à l’arbitre l’archive pour la table.","a seat’s archive allows only free rolls to be worked out again. Ask the GM for the table’s archive."],"verify.unchecked.other_version":["une version des règles que ce serveur n’a pas.","a version of the rules that this server does not have."],"verify.unchecked.not_installed":["un jeu ou un module que ce serveur n’a pas.","a game or an add-on that this server does not have."],"verify.unchecked.unreadable":["ce serveur ne sait pas lire l’un d’eux, et s’arrête là.","this server cannot read one of them, and stops there."],"verify.unchecked.withheld":["la suite d’un message privé ou d’une note, que l’archive tait.","what followed from a whisper or a note, which the archive withholds."],"verify.count.events":["Événements","Events"],"verify.count.commands":["Commandes refaites","Commands run again"],"verify.count.free_rolls":["Jets libres recomptés","Free rolls added up again"],"verify.count.proven":["Jets prouvés","Proven rolls"],"verify.count.signed":["– dont signés par qui lance","– of which signed by the roller"],"verify.count.sealed":["Jets scellés","Sealed rolls"],"verify.count.unproven":["Jets non prouvés","Unproven rolls"],"verify.count.withheld":["Retirés : messages privés, notes, classeur","Withheld: whispers, notes, the binder"],"verify.count.withheld_rolls":["– dont jets","– of which rolls"],"verify.keys":["Les clés de chaque place","Each seat’s keys"],"verify.key.first":["Sa première clé : personne ne s’en est porté garant.","Her first key: nobody vouched for it."],"verify.key.vouched":["Garantie par une autre de ses clés.","Vouched for by another of her keys."],"verify.key.new":["NOUVELLE à l’événement {seq} : aucune de ses clés précédentes ne la garantit.","NEW at event {seq}: none of her earlier keys vouched for it."]});function wt({campaign:t,seat:e,token:r,name:n,seats:s}){let a=s.find(m=>m.seat===e),l=s.filter(m=>m!==a);a&&Te({campaign:t,seat:e,token:r,title:n,name:a.name}),oe(t,Object.fromEntries(l.map(m=>[m.seat,m.url])));let c={campaign:t,title:n,seat:e,role:a?.role,others:l.map(({seat:m,name:u})=>({seat:m,name:u}))};history.replaceState({copy:c},"")}function kt(t){if(!history.state?.copy)return;let{campaign:e,title:r,seat:n,role:s,others:a}=history.state.copy,[l,c]=[Se(`${e}.${n}`),Ze(e)],m=p=>c[p.seat]&&i`<div class="field"><span>${p.name}</span>${W(o("page.new_link",p),c[p.seat],t)}</div>`,u=()=>Ee(o("transfer.confirm_forget"))&&(oe(e,{}),t());return i`
    <section class="card transfer">
      <h2 role="status">${o("transfer.ready",{name:r})}</h2>
      ${d(Object.keys(c).length,()=>i`<small>${o("transfer.send_links")}</small> ${a.map(m)} <button class="quiet" @click=${u}>${o("transfer.forget_links")}</button>`)}
      ${l&&i`<a class="button primary" href=${g(l)}>${o(s==="gm"?"transfer.open":"page.join")}</a>`}
    </section>
  `}function qr(t,e){return new Promise((r,n)=>{let s=new XMLHttpRequest;function a(){try{return JSON.parse(s.responseText.trimEnd().split(`
`).at(-1)??"")}catch{return{}}}s.open("POST","api/import"),s.setRequestHeader("authorization",`Bearer ${re("admin key")}`),s.setRequestHeader("accept","application/x-ndjson"),s.setRequestHeader("accept-language",v),s.upload.onprogress=({loaded:l,total:c})=>e("transfer.sending",l/c),s.onprogress=()=>{let{read:l,size:c}=a();c&&e("transfer.checking",l/c)},s.onloadend=()=>{let l=a();l.campaign?r(l):n(new Error(l.message??(s.status>=400?_e(s.status):o("transfer.cut_short"))))},s.send(t)})}function _t(t){return t.preventDefault(),Object.fromEntries(new FormData(t.target))}function xr(t){return document.querySelector(".transfer")||setTimeout(()=>document.querySelector(".transfer")?.scrollIntoView()),kt(t)}function Tr(t){let e=new w;function r(n){let{file:s}=_t(n);e.run(t,async a=>{a("transfer.sending",0),wt(await qr(s,a))})}return()=>i`
    <form class="card transfer" @submit=${r}>
      <label class="field"><span>${o("transfer.file")}</span><input type="file" name="file" required /></label>
      <button class="primary" ?disabled=${e.busy}>${o("transfer.import_it")}</button>
      ${e.draw()}
    </form>
  `}var he=new w;function Sr(t,e){function r(s){let{name:a,key:l}=_t(s);he.run(t.changed,async c=>{c("transfer.forking");let m=l.trim().replace(/^.*#key=/,"");wt(await _(`campaigns/${t.admission.campaign}/fork`,{bearer:m,body:{name:a,seq:e||null}})),$e("admin key",m)})}let n=()=>i`
    <form class="card transfer" @submit=${r}>
      <p>${o(e?"transfer.fork_then":"transfer.fork_now")}</p>
      <label class="field">
        <span>${o("page.campaign_name")}</span>
        <input dir="auto" name="name" maxlength="120" required value=${o("transfer.fork_name",t.view.table).slice(0,120)} />
      </label>
      ${Ve(re("admin key")??"",i`<small>${o("transfer.key_hint")}</small>`)}
      <button class="primary" ?disabled=${he.busy}>${o("transfer.fork")}</button>
      ${he.draw()}
    </form>
  `;return i`
    <main class="screen">
      <a href=${g(t.admission)}>${o("page.back")}</a>
      <h1>${o("transfer.fork")}</h1>
      ${kt(t.changed)??n()}
    </main>
  `}var j=new w;async function Er(t,e){let r=0;for await(let n of ye(t))++r%500===0&&e(r)}var ge=(t,e)=>j.run(t.changed,async r=>{r("transfer.exporting",0);let n=await z(e?`export/${e}`:"export",{bearer:t.admission.token,body:e&&{}}),s=Number(n.headers.get("tablee-events")),{readable:a,writable:l}=new TransformStream,c=l.getWriter(),m=new TransformStream({transform:(p,f)=>c.write(p).then(()=>f.enqueue(p)),flush:()=>c.close()}),[u]=await Promise.all([new Response(n.body?.pipeThrough(m)).blob(),Er(a,p=>r("transfer.exporting",p/s))]);H(`${t.view.table.name}${e==="table"?` (${o("transfer.table_file")})`:""}.tablee`,u)}),Mr=t=>i`
  <section class="card transfer">
    <h2>${o("transfer.title")}</h2>
    <small>${o("transfer.about")}</small>
    <button ?disabled=${j.busy} @click=${()=>ge(t)}>${o("page.export")}</button>
    ${d(t.me?.role==="gm",()=>i`
        <small>${o("transfer.about_table")}</small>
        <button ?disabled=${j.busy} @click=${()=>ge(t,"table")}>${o("transfer.export_table")}</button>
        <small>${o("transfer.about_full")}</small>
        <button ?disabled=${j.busy} @click=${()=>ge(t,"full")}>${o("page.export_full")}</button>
        <a class="button" href=${g(t.admission,{fork:0})}>${o("transfer.fork")}</a>
      `)}
    ${j.draw()}
  </section>
`;var ve=32,Or="tablee.archive",qt="tablee verify --strict",xt=xe(()=>({task:new w,name:"",found:void 0})),Tt=t=>t.slice(0,64).text().then(e=>e.includes(Or),()=>!1);async function St(t,e){let r=xt(t);await r.task.run(t.changed,async n=>{if([r.name,r.found]=[e.name,void 0],n("verify.checking"),!await Tt(e))throw new Error(o("verify.not_an_archive"));if(e.size>ve*2**20)throw new Error(o("verify.too_large",{most:ve,command:qt}));let s=await _("verify",{bearer:t.admission.token,body:e});if(!["sound","unchecked","failed"].includes(s.verdict))throw new Error(o(`verify.${s.verdict}`));r.found=s}),requestAnimationFrame(()=>document.querySelector(".verify")?.scrollIntoView())}var Ar=({first:t,last:e,code:r})=>i`<li>${o(e>t?"verify.events":"verify.event",{first:t,last:e})} ${o(`verify.unchecked.${r}`)}</li>`,Lr=({name:t,fingerprint:e,standing:r,seq:n})=>i`<li><b dir="auto">${t}</b> <code>${e.replace(/.{4}(?!$)/g,"$& ")}</code> <small>${o(`verify.key.${r}`,{seq:n})}</small></li>`;function Cr(t,e){let r=["events","commands","free_rolls","proven","signed","sealed","unproven","withheld","withheld_rolls"],n=e.keys.some(s=>s.standing==="new");return i`
    ${d(e.campaign!==t.admission.campaign,()=>i`<p class="error">${o("verify.other_campaign")}</p>`)}
    ${e.unsigned_pasts.map(s=>i`<p class="error">${o("verify.unsigned_past",{seq:s})}</p>`)}
    ${d(e.unchecked.length,()=>i`<ul>${e.unchecked.map(Ar)}${d(e.more_unchecked,()=>i`<li>…</li>`)}</ul>`)}
    <dl>${r.map(s=>d(e[s]||s==="signed"&&e.proven,()=>i`<dt>${o(`verify.count.${s}`)}</dt><dd>${e[s]}</dd>`))}</dl>
    ${d(e.keys.length,()=>i`<details ?open=${n}><summary>${o("verify.keys")}</summary><ul>${e.keys.map(Lr)}</ul></details>`)}
  `}var Rr=({seq:t,reasons:e})=>i`
  ${d(t,()=>i`<p>${o("verify.first_bad",{seq:t})}</p>`)}
  <details>
    <summary>${o("verify.reasons")}</summary>
    <ul lang="en">${e.map(r=>i`<li>${r}</li>`)}</ul>
  </details>
`;function Fr(t){let{task:e,name:r,found:n}=xt(t);async function s({target:l}){l.files?.[0]&&await St(t,l.files[0]),l.value=""}let a=l=>i`
    <p class="verdict" data-verdict=${l.verdict}>${o(`verify.${l.verdict}`)}</p>
    ${l.verdict==="failed"?Rr(l):Cr(t,l)}
    <p><small>${o("verify.distrust")}</small> <code>${qt}</code></p>
  `;return i`
    <section class="card transfer verify">
      <h2>${o("verify.title")}</h2>
      <small>${o("verify.about",{most:ve})}</small>
      <label class="button file" ?data-delays-reload=${e.busy}>
        <input type="file" ?disabled=${e.busy} @change=${s} />
        <span>${o("verify.pick")}</span>
      </label>
      ${d(r,()=>i`<b dir="auto">${r}</b>`)} ${e.draw()}
      <div aria-live="polite">${n&&a(n)}</div>
    </section>
  `}export{Xt as compareReceipts,Wt as disputeScreen,hr as eveningsCard,Mr as exportCard,Sr as forkScreen,Tr as importForm,xr as importResult,Tt as isArchive,_r as replayScreen,St as verify,Fr as verifyCard};
export const tableeStyle=".transfer progress{width:100%;height:.8rem;accent-color:var(--accent)}.transfer .button{justify-content:center}.verify{overflow-wrap:anywhere}.verify [aria-live]{display:grid;gap:.6rem}.verify [aria-live]:empty{display:none}.verify ul{display:grid;gap:.4rem;margin:0;padding-left:1.1rem}.verify code,.verify li small{display:block}.verify dl{display:grid;grid-template-columns:1fr auto;gap:.15rem .8rem;margin:0}.verify dd{margin:0;font-weight:600;text-align:end}.verify .verdict{font-weight:600}.verify [data-verdict=sound]{color:var(--good)}.verify [data-verdict=failed]{color:var(--bad)}.replay-sign{flex:none;width:1.4rem;height:1.4rem;fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round;stroke-width:2;vertical-align:middle}.table.replay>header{padding:.25rem .5rem}.replay>header .back{display:grid;flex:none;place-items:center;width:44px;height:44px;color:inherit}.replay>header select{flex:0 1 auto;width:auto}.replay.shows-all .log>.quiet{display:none}.replay #chronicle>.waiting{padding:.75rem}.scrubber{display:grid;gap:.3rem;padding:0 .75rem .5rem;border-bottom:1px solid var(--line);background:var(--wash)}.scrubber>div{display:flex;gap:.3rem;align-items:center}.scrubber :is(button,.button){display:grid;flex:none;place-items:center;width:44px;padding:0}.scrubber .primary{flex:1 0 44px}.scrubber .primary .replay-sign{fill:currentColor}.scrubber select{padding-inline:.4rem;font-size:.92rem;text-overflow:ellipsis}.scrubber .transport select{flex:none;width:4.2rem}.scrubber input{padding:0;border:0;background:none;accent-color:var(--accent)}.scrubber time{flex:none;min-width:3rem;font-variant-numeric:tabular-nums;text-align:right}.bookmarking{grid-template-columns:1fr auto;gap:.4rem;align-items:end}.banners>.bookmarking{padding:.5rem .75rem;border-bottom:1px solid var(--line)}.evenings ol{display:grid;gap:.4rem}.evenings .button{gap:.5rem}.evenings .button small{display:block}.evenings .button .replay-sign{color:var(--accent);fill:currentColor}.bookmarks li{display:flex;align-items:center;min-height:44px;padding-left:.8rem}.bookmarks a{display:flex;flex:1;gap:.4rem;align-items:center}@media(max-width:599px){.table.replay>header h1{position:absolute;width:1px;height:1px;clip-path:inset(50%)}.replay>header select{flex-grow:1}}@media(min-width:1000px){.table.replay{grid-template-areas:\"head head head\" \"banners banners banners\" \"play story panel\"}.table.replay>nav{display:none}.scrubber{grid-template-columns:20rem 1fr 30rem;gap:1rem;padding-top:.5rem}.scrubber .transport{order:-1}}\n";
