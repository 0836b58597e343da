import{a as le}from"./shared-features-replay-frame-table.js";import{a as nt,b as ce}from"./shared-net-new-links.js";import{a as at,b as Q,c as X,d as E,e as j}from"./shared-features-replay-words.js";import{a as Y}from"./shared-ui-markdown.js";import{$,A as a,Ab as et,B as qe,Cb as tt,Fa as T,Ga as H,Gb as S,Ha as Ae,Hb as L,Ib as R,J as I,Jb as st,K as oe,Ka as G,Kb as U,La as V,Lb as J,Mb as rt,Na as Le,Oa as Re,Pa as Fe,Qa as je,R as xe,Ra as De,Sa as Ne,T as z,Ta as Ie,U as k,Ua as ze,Va as ie,W as P,Wa as Pe,X as _e,Xa as Be,Y as A,Ya as He,Za as Ge,_ as Te,aa as Se,c as i,e as M,fb as Ve,h as ae,ha as g,ia as Ee,ja as Oe,jb as We,k as d,l as C,mb as Ke,ob as Ue,p as be,pa as B,pb as Je,qb as Ye,r as ne,ra as Me,rb as Qe,s as we,sb as Xe,tb as Ze,ub as W,va as Ce,wb as K,x as v,y as w,z as ke}from"./main.js";w({"proofs.no_dice":["Cet événement n’a pas de dés.","This event has no dice."],"proofs.recomputed":["Ce navigateur a refait le calcul ({dice}) :","This browser worked the dice out again ({dice}):"],"proofs.was_revealed":["Ce jet était secret ; il a été révélé à l’événement {seq}.","This roll was secret; it was revealed at event {seq}."],"proofs.trusted":["L’engagement du serveur est plus ancien que ce qui a été relu ici.","The server’s commitment is older than what was read here."],"proofs.tied":["Ce jet fait bien partie de l’histoire que cet appareil suit.","This roll is part of the history that this device follows."],"proofs.untied":["Ce jet est trop ancien pour être rattaché ici à vos reçus ; « tablee verify » le fait sur votre archive.","This roll is too old to be tied to your receipts here; “tablee verify” does it on your archive."],"proofs.request.signed":["Demande signée par un appareil de {name}, avec la clé","Request signed by a device of {name}’s, with the key"],"proofs.request.unseen":["Son contenu ne vous est pas montré.","What it says is not shown to you."],"proofs.request.unsigned":["La demande n’est pas signée.","The request is not signed."],"proofs.values":["Les valeurs","The values"],"proofs.commitment":["Engagement du serveur, publié avant","The server’s commitment, published before"],"proofs.secret":["Secret du serveur","The server’s secret"],"proofs.nonce":["Hasard de qui lance","The roller’s nonce"],"proofs.nonce_hash":["Empreinte du hasard de qui lance","Hash of the roller’s nonce"],"proofs.share":["Part de {name}, témoin","Share of {name}, a witness"],"proofs.signature":["Signature de qui lance","The roller’s signature"],"proofs.head":["Empreinte de l’événement {seq}","Head at event {seq}"],"proofs.missing":["manque","missing"]});var Ct=["expr","text"];function ot(t,e){return Array.isArray(e)?e.map(s=>ot(t,s)).join(", "):typeof e=="object"?JSON.stringify(e):[...t.view.characters,...t.view.table.seats].find(({id:s})=>s===e)?.name??qe(e)}function At(t,e){let{command:s,args:n}=Le(e),r=([l,m])=>i`<dt>${Me(s,{name:l})}</dt><dd dir="auto">${Ct.includes(l)?m:ot(t,m)}</dd>`,o=Object.entries(n).filter(([,l])=>Array.isArray(l)?l.length:l);return i`<b>${ke(`command.${s}`)??s}</b><dl>${o.map(r)}</dl>`}function it(t,{opener:{mark:e},later:{claim:s}},n){return!e||!s?.proof?"":s.signed?i`
    <div class="signed-request">
      <p>${a("proofs.request.signed",{name:t.seatName(Re(e))})} ${Ie(e.signed.key)}</p>
      ${n?i`<blockquote>${At(t,n)}</blockquote>`:i`<small>${a("proofs.request.unseen")}</small>`}
    </div>
  `:i`<p class="signed-request">${a("proofs.request.unsigned")}</p>`}var Lt=200,Z=new WeakMap;async function Rt(t,e,s){let{monitor:n,admission:r}=t,o=n.newReader(),l=!0;async function m(u,p){for await(let f of U(r.token,u,()=>p)){let[h,_]=[o.read(f),L(t.entries,f.seq)];h?.fault&&h.entry===f&&n.raiseAbout(f,h.fault),(f.seq===e||f.type==="revealed"&&f.data?.seq===e)&&(s.verdict=h),f.request&&f.seq<=e&&s.requests.set(f.seq,f.request),l&&=!R(h),!(!_||f.seq<e)&&(k(_.wire?.head,f.wire?.head)?s.tied=l:n.raiseAbout(s.verdict?.entry??_,"two_faced"))}}e<=n.seq&&await m(Math.max(0,e-Lt),e),await o.settled;let c=J(s.verdict);(c||s.verdict?.trusted)&&(o=n.newReader(),await m(Math.max(0,Math.min(e-S,(c??e)-2)),e),await o.settled),s.read=!0,t.changed(),s.verdict&&(n.seq-e<=S||n.reveals.has(e))&&await m(e,n.seq),s.tied??=!1,t.changed(),await o.settled}function Ft(t,{mark:e,opening:s},n){let r=e?[[a("proofs.commitment"),e.spent]]:[];s?r.push([a("proofs.secret"),s.secret],[a("proofs.nonce"),s.nonce]):e&&r.push([a("proofs.nonce_hash"),e.nonce_hash]);for(let{seat:o,nonce:l}of Fe(e??{}))r.push([a("proofs.share",{name:t.seatName(o)}),l]);return e?.signed&&r.push([a("proofs.signature"),e.signed.signature]),r.push([a("proofs.head",{seq:n.seq}),n.wire?.head]),i`
    <details>
      <summary>${a("proofs.values")}</summary>
      <dl>${r.map(([o,l])=>i`<dt>${o}</dt><dd>${l?.length?i`<code>${xe(l)}</code>`:a("proofs.missing")}</dd>`)}</dl>
    </details>
  `}function jt(t,e,{tied:s,requests:n}){let{state:r,code:o,why:l}=De(t,e),{faces:m,trusted:c,entry:u,opener:p,dice:{sides:f=[]}}=e,h=p.step?u.revealed?void 0:n.get(p.step):p.request;return i`
    <p class="standing" data-proof=${r}>${je(r)} ${d(r==="failed",()=>a("proofs.state.failed")+".")} ${l}</p>
    ${d(o==="left_out"||o==="new_key",()=>i`<small>${ze(t,e,o)}</small>`)}
    ${d(r!=="failed",()=>it(t,e,p.opening&&h))}
    ${d(u.type==="revealed",()=>i`<p>${a("proofs.was_revealed",{seq:u.seq})}</p>`)}
    ${m?.length?i`<p>${a("proofs.recomputed",{dice:Ne(f)})} ${I(m,[],f)}</p>`:""}
    ${d(c,()=>i`<small>${a("proofs.trusted")}</small>`)}
    ${d(r!=="failed",()=>i`<small>${a(s===void 0?"proofs.checking":s?"proofs.tied":"proofs.untied")}</small>`)}
    ${Ft(t,p,u)}
  `}function lt(t,e){let{monitor:s}=t,{roster:n}=s.keyring,r=`${e} ${s.reveals.get(e)} ${e<=s.seq} ${n.entries.length} ${n.accepted.size}`,o=Z.get(s)?.key===r?Z.get(s):void 0;if(!o){let c={key:r,requests:new Map};Z.set(s,c),Rt(t,e,c).catch(u=>c.error=$(u)).then(t.changed)}let l=()=>(Z.delete(s),t.changed());function m(){return o?.error?i`<p class="error">${o.error}</p><button @click=${l}>${a("page.retry")}</button>`:o?.read?o.verdict?jt(t,o.verdict,o):i`<p>${a("proofs.no_dice")}</p>`:i`<p class="waiting">${a("proofs.checking")}</p>`}return i`<div class="proof">${m()}</div>`}var me=new Map;function ct(t,e,s,n){let r=`${e.command} ${s}`,o=(e.fields??[]).filter(({name:u})=>u!=="seq"),l=t.outbox.pending.some(u=>u.form===r),m=(u,p)=>(t.drafts.set(r,u,p,e.args.seq?e:void 0),t.changed());async function c(u){if(u.preventDefault(),l)return;me.delete(r);let p=await t.send(e,{seq:s,...t.drafts.of(r)},{form:r});p&&me.set(r,p.message),t.changed()}return i`
    <form data-command=${e.command} @submit=${c}>
      ${Ce(e.command,o,t.drafts.of(r),m)}
      <small>${n}</small>
      ${C(me.get(r))}
      <button class="primary" ?disabled=${l}>${a(`command.${e.command}`)}</button>
    </form>
  `}function mt(t,e){let s=t.view.offers.find(({command:r})=>r==="contest"),n=t.view.contests.some(r=>r.seq===e&&r.seat===t.admission.seat);return!s||n?M:s.blocked?i`<p class="blocked">${s.blocked.message}</p>`:ct(t,s,e,a("disputes.reason_hint"))}function dt(t,e){return t.view.offers.filter(({command:n,args:r})=>n==="rule_on_contest"&&e.open.includes(r.seq)).map(n=>i`<h3>${a("disputes.verdict",n.args)}</h3> ${ct(t,n,n.args.seq,a("disputes.ruling_hint"))}`)}var Dt=new Intl.DateTimeFormat(v,{dateStyle:"long",timeStyle:"medium"}),Nt=new Intl.DateTimeFormat(v,{timeStyle:"medium"}),It=new Intl.DateTimeFormat(v,{dateStyle:"short",timeStyle:"short"});function ee(t,e,s){let n=o=>(new Date(o).toDateString()===new Date(e.at).toDateString()?Nt:It).format(o),r=({at:o,type:l,text:m,override:c,struck:u,roll:p},f)=>i`
    <li data-type=${l} class=${u?"undone":""}>
      <time>${n(o)}</time>
      <div>
        <span class="told">${m}</span>
        ${d(u,()=>i`<small>${a("page.struck")}</small>`)}
        ${d(c,()=>i`<small class="reason">${a("page.override",{reason:c})}</small>`)}
        ${d(p&&p!==e.seq&&p!==s[f-1]?.roll,()=>i`<a class="to-file" href=${g(t.admission,{roll:p})}>${a("disputes.file_of",{seq:p})}</a>`)}
      </div>
    </li>
  `;return d(s.length,()=>i`<ol class="timeline">${s.map(r)}</ol>`)}var zt=({draw:t,label:e,text:s,faces:n,dropped:r,sides:o})=>t?i`<p class="muted">${s}</p>`:i`<p><small>${e}</small> <span class="faces">${I(n,r,o)}</span></p>`,Pt=({text:t,outcomes:e})=>i`
  <p>${t}</p>
  ${d(e.length,()=>i`<ul class="chances">
      ${e.map(({label:s,chance:n,text:r})=>i`
          <li>
            <span>${s}</span>
            <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true"><rect width=${n} height="1" /></svg>
            <b>${r}</b>
          </li>
        `)}
    </ul>`)}
`,O=(t,e,s)=>i`<section class="card" data-part=${t}><h2>${e}</h2>${s}</section>`;function Bt(){let t=document.querySelector("[data-part=contests]");t?.scrollIntoView(),t?.querySelector("input, textarea")?.focus()}function pt(t,e){let[s,n]=[dt(t,e),mt(t,e.seq)],r=s.length?"ruling":n!==M&&"contest",o=i`
    ${ee(t,e,e.contests)}
    ${d(!e.contests.length,()=>i`<p class="muted">${a("disputes.uncontested")}</p>`)}
    ${d(e.open.length&&t.me?.role!=="gm",()=>i`<p class="waiting">${a("disputes.awaits_gm")}</p>`)}
    ${s} ${n}
  `;return i`
    <p><small>${Dt.format(e.at)}</small><br />${e.summary.join(" ")}</p>
    ${d(r,()=>i`<div class="row"><button @click=${Bt}>${a(`disputes.to_${r}`)} ↓</button></div>`)}
    ${d(e.revealable&&!t.revealed.has(e.seq),()=>i`<div class="row"><button @click=${()=>Ge(t,e.seq)}>${a("command.reveal")}</button></div>`)}
    ${d(e.struck,()=>i`<p class="error">${a("disputes.was_struck")}</p>`)}
    ${d(e.before.length,()=>O("before",a("disputes.before"),ee(t,e,e.before)))}
    ${d(e.result.length,()=>O("dice",a("disputes.dice"),[e.dice.map(zt),ee(t,e,e.result)]))}
    ${d(e.after.length,()=>O("after",a("disputes.after"),ee(t,e,e.after)))}
    ${d(e.dice.length,()=>O("odds",a("disputes.odds"),Pt(e.odds)))}
    ${O("proof",a("disputes.proof"),lt(t,e.seq))} ${O("contests",a("disputes.contests"),o)}
    ${O("link",a("disputes.link"),[i`<small>${a("disputes.link_about")}</small>`,K(a("disputes.link_label"),new URL(`#table=${t.admission.campaign}&roll=${e.seq}`,t.address).href,t.changed)])}
  `}var Ht=new Intl.NumberFormat(v,{maximumFractionDigits:1}),Gt=new Intl.NumberFormat(v,{notation:"compact"}),ut=({from:t,to:e})=>t===e?String(t).replace("-","−"):`${t}–${e}`;function Vt(t){let e=1.03*Math.max(...t.flatMap(({seen:n,expected:r})=>[n,r])),s=n=>{let r=a("disputes.bar",{faces:ut(n),seen:n.seen,expected:Ht.format(n.expected)});return i`
      <li title=${r}>
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label=${r}>
          <rect x="0.12" width="0.76" y=${1-n.seen/e} height=${n.seen/e} />
          <path d="M0 ${1-n.expected/e}h1" />
        </svg>
        <span aria-hidden="true">${n.from===n.to?ut(n):`≤${Gt.format(n.to)}`}</span>
      </li>
    `};return i`<ol class="histogram">${t.map(s)}</ol>`}var Wt=({sides:t,label:e,figures:s,bars:n,verdict:r,text:o})=>i`
  <div class="series" data-sides=${t} data-verdict=${r}>
    <h3>${e}</h3>
    <small>${s}</small> ${Vt(n)}
    <p>${o}</p>
  </div>
`,ft=(t,e)=>i`
  <section class="card" data-verdict=${e.verdict}>
    <p><strong>${e.text}</strong></p>
    <p>${oe(e.notes)}</p>
    ${d(e.seats.length,()=>i`<small>${a("disputes.legend")}</small>`)}
  </section>
  ${e.seats.map(({seat:s,name:n,notes:r,dice:o})=>i`
      <section class="card" data-seat=${s}>
        <h2>${n}</h2>
        <p>${oe(r)}</p>
        ${d(o.length,()=>i`<div class="all-series">${o.map(Wt)}</div>`)}
      </section>
    `)}
  <p><small>${e.method}</small></p>
`;w({"disputes.no_page":["Rien à montrer","Nothing to show"],"disputes.before":["Avant les dés","Before the dice"],"disputes.dice":["Les dés","The dice"],"disputes.after":["Ensuite","Afterwards"],"disputes.odds":["Les chances","The odds"],"disputes.proof":["La preuve","The proof"],"disputes.contests":["Contestations","Contests"],"disputes.was_struck":["L’arbitre a annulé ce jet.","The GM has undone this roll."],"disputes.uncontested":["Personne n’a contesté ce jet.","Nobody has contested this roll."],"disputes.awaits_gm":["L’arbitre doit encore trancher.","The GM has yet to rule."],"disputes.to_contest":["Un désaccord ?","Do you disagree?"],"disputes.to_ruling":["Lire la contestation","Read the contest"],"field.contest.reason":["Qu’est-ce qui ne va pas ?","What is wrong with it?"],"disputes.reason_hint":["Toute la table le lira. Le jeu continue en attendant l’arbitre.","The whole table will read this. Play goes on until the GM rules."],"disputes.verdict":["Votre décision sur le jet nº {seq}","Your decision on roll no. {seq}"],"disputes.ruling_hint":["Elle est publique et définitive, mais ne change rien au jeu : pour corriger le jet, annulez-le ou arbitrez à la table.","It is public and stays on record, but changes nothing in play: to correct the roll, undo or override it at the table."],"disputes.link":["Partager","Share"],"disputes.link_label":["Lien de ce dossier","Link to this file"],"disputes.link_about":["Ce lien marche pour toute personne assise à cette table, qui n’y voit que ce qu’elle a le droit de voir.","This link works for anyone with a seat at this table, and shows only what that seat may see."],"disputes.legend":["Les barres comptent les faces sorties ; le trait montre ce qu’on attend d’un dé honnête.","The bars count the faces rolled; the line shows what a fair die is expected to give."],"disputes.bar":["{faces} : {seen} fois, pour {expected} attendu","{faces}: {seen} time(s), against {expected} expected"]});var Kt=1e3,Ut=["said","lane_opened","intended"],F;async function ht(t,e){let{table:s,path:n,content:r}=t;Object.assign(t,{asked:e,busy:!0,error:""});try{t.content=await A(n,{bearer:s.admission.token})}catch(o){t.error=$(o)}s.changed(),!r&&t===F&&queueMicrotask(()=>document.querySelector(".dispute h1")?.focus()),setTimeout(()=>(t.busy=!1,s.changed()),Kt)}function Jt(t,e){if(!e.has("roll")&&!e.has("luck"))return F=void 0;let s=e.get("roll"),n=s===null?"luck":`rolls/${/^\d{1,15}$/.test(s)?s:0}`;(F?.table!==t||F.path!==n)&&(F={table:t,path:n});let r=F,o=t.entries.findLast(({type:m})=>!Ut.includes(m??""))?.seq??0;r.asked!==o&&!r.busy&&ht(r,o);let l=r.content?.title??a(r.error?"disputes.no_page":"page.loading");return document.title=`${l} · ${t.view.table.name}`,i`
    <main class="screen dispute">
      <div class="row"><a class="button" href=${g(t.admission)}>← ${a("page.back")}</a></div>
      <div>${t.features.map(m=>m.banner?.(t))}</div>
      <h1 tabindex="-1">${l}</h1>
      ${d(r.error,()=>i`
          <p class="error" role="alert">${r.error}</p>
          <div class="row"><button @click=${()=>ht(r,o)}>${a("page.retry")}</button></div>
        `)}
      ${r.content&&(s===null?ft:pt)(t,r.content)}
      ${W(t)}
    </main>
  `}w({"proofs.agree":["Ces reçus racontent la même histoire que la vôtre, jusqu’à l’événement {seq}.","These receipts tell the same history as yours, as far as event {seq}."],"proofs.disagree":["Ces reçus contredisent votre histoire à l’événement {seq}. Gardez les deux fichiers : ils en font la preuve.","These receipts contradict your history at event {seq}. Keep both files: they prove it."],"proofs.other_key":["Ces reçus contredisent votre histoire, mais sont signés d’une autre clé : ils sont faux, ou le serveur a deux clés.","These receipts contradict your history, but another key signed them: they are false, or the server has two keys."],"proofs.not_receipts":["Ce fichier ne contient pas de reçus de Tablée.","This file holds no Tablée receipts."],"proofs.newer_receipts":["Ces reçus viennent d’une version plus récente de Tablée.","These receipts come from a newer version of Tablée."],"proofs.other_campaign":["Ce fichier ne contient aucun reçu de cette campagne.","This file holds no receipt of this campaign."],"proofs.bad_signature":["La signature d’un de ces reçus est fausse : le fichier a été modifié.","The signature of one of these receipts is false: the file was altered."]});var Yt=5e6,Qt=200;function Xt(t){let{campaign:e,seq:s,key:n,head:r,signature:o}=t??{};if(![n,r,o].every(m=>typeof m=="string"&&/^([0-9a-f]{2})+$/i.test(m))||!Number.isSafeInteger(s)||s<1)throw new Error(a("proofs.not_receipts"));return{campaign:e,seq:s,key:z(n),head:z(r),signature:z(o)}}async function Zt(t,e){let s=t.size>Yt?void 0:await t.text().then(JSON.parse).catch(()=>{});if(s?.format===ie&&s.version>Pe)throw new Error(a("proofs.newer_receipts"));if(s?.format!==ie||!Array.isArray(s.receipts))throw new Error(a("proofs.not_receipts"));let r=s.receipts.map(Xt).filter(o=>o.campaign===e).sort((o,l)=>o.seq-l.seq).slice(-Qt);if(!r.length)throw new Error(a("proofs.other_campaign"));for(let o of r)if(!await Ke(o))throw new Error(a("proofs.bad_signature"));return r.filter(({seq:o})=>o>r[r.length-1].seq-S)}async function es({admission:{token:t},monitor:e,entries:s},n){let r=s[s.length-1],[o,l]=[e.newChainReader(),new Set(n.map(({seq:p})=>p))],m=new Map,{head:c}=await st(t,0,1);for await(let p of U(t,Math.min(n[0].seq,r.seq)-1,()=>r.seq)){let f=L(s,p.seq);if(R(o.read(p))||f&&!k(f.wire?.head,p.wire?.head))throw e.raiseAbout(p,"two_faced"),new Error(a("proofs.cause.two_faced"));l.has(p.seq)&&m.set(p.seq,p.wire?.head)}let u=n.find(({seq:p,head:f})=>p<=r.seq?!k(f,m.get(p)):p>c);if(!u&&n[n.length-1].seq>r.seq)throw new Error(a("proofs.offline"));return u}async function ts(t,e){let{ledger:s}=t.monitor,n=await Zt(e,t.admission.campaign);if(!t.connected)throw new Error(a("proofs.offline"));let r=await es(t,n);if(!r)return a("proofs.agree",{seq:n[n.length-1].seq});throw[s.key,...Be(s).map(({key:o})=>o)].some(o=>k(o,r.key))?(s.raise({kind:"friend",seq:r.seq,head:r.head,receipts:[r]}),new Error(a("proofs.disagree",{seq:r.seq}))):new Error(a("proofs.other_key"))}var ss=200,rs=["roster","split","epoch"],as={alarmAbout:()=>{},doubtOf:()=>{}},te=class{#e=new WeakMap;#t=[];#s=!1;#a=!1;#o=Promise.resolve();#r;#i;#n;constructor(e,s){this.#r=e,this.#i=s,this.#n=this.#c()}close(){this.#a=!0}add(e){this.#l(async()=>{let{live:s}=this.#r;for(;s&&s.monitor.seq<(e.at(-1)?.seq??0)&&!this.#a;)await new Promise(n=>setTimeout(n,ss));this.#t.push(...e),this.#d(e)})}finish(){this.#l(async()=>{let e=[...this.#t];for(;e.length&&!this.#a;){await this.#n.settled;let s=this.#t[0].seq,n=e.map(o=>J(this.#e.get(o))??1/0).filter(o=>o>=e[0].seq-S),r=await this.#p(Math.max(1,Math.min(...n)-1),s-1);if(!r.length)return;this.#t=[...r,...this.#t],this.#m()}})}monitorFor(e){let{live:s,roster:n}=this.#r,r=o=>(s?.monitor.keyring.accept(o),this.#m());return{verdicts:this.#e,reveals:new Map(e.flatMap(({seq:o,revealed:l})=>l?[[l.seq,o]]:[])),ledger:s?.monitor.ledger??as,keyring:{roster:n(),accept:r},unconfirmed:s?.monitor.unconfirmed,isMisled:o=>this.#s||!!s?.monitor.isMisled(o)}}#l(e){this.#o=this.#o.then(e).catch(console.warn)}#c(){let{presenters:e,roster:s}=this.#r,n=Object.assign({},...e.map(r=>r.dieSizes));return new rt(n,s(),(r,o)=>this.#s||=rs.includes(o))}#m(){this.#n=this.#c(),this.#d(this.#t)}#d(e){if(this.#a)return;let{live:s}=this.#r,n=new Map(s?.monitor.ledger.receipts.map(({seq:r,head:o})=>[r,o]));for(let r of e){let o=this.#n.read(r);o&&this.#e.set(r,o);let l=L(s?.entries??[],r.seq)?.wire?.head??n.get(r.seq);this.#s||=R(o)||!!(l&&!k(l,r.wire?.head))}this.#i(),this.#n.settled.then(this.#i)}async#p(e,s){let n=[];for await(let r of e<=s?this.#r.frames({first:e,last:s}):[])n.push(...r.flatMap(({events:o})=>o).filter(({seq:o})=>o>=e&&o<=s).map(V));return n}};var re=[.5,1,2,4,8],ns=1400,os=25,is=8e3,de=120,se=class{frames=[];seq=0;speed=1;playing=!1;loading=!1;failure="";#e=[];#t;#s=de;#a=!1;#o=0;#r=0;constructor(e,s){this.source=e,this.changed=s,this.evening=e.evenings[0]}get index(){let e=this.frames.findIndex(s=>s.seq>=this.seq);return e<0&&!this.loading&&!this.failure?this.frames.length-1:e}get frame(){return this.frames[this.index]}get showsAll(){return(this.frame?.count??0)<=this.#s}tableAt({view:e,count:s}){let n=this,r=this.#e.slice(Math.max(0,s-this.#s),s);return le(this.source,e,r,{monitor:this.#t?.monitorFor(r),changed:this.changed,readEarlier:()=>this.#l(),get reading(){return n.#a},set reading(o){n.#a=o}})}async open(e,s=e.first){let n=++this.#r;Object.assign(this,{evening:e,frames:[],loading:!0,failure:""}),this.#e=[],this.#t?.close();let r=this.#t=new te(this.source,this.changed);this.seek(s);try{let o={offers:[]};for await(let l of this.source.frames(e)){if(n!==this.#r)return;let m=this.#e.length;for(let{events:c,sections:u}of l)this.#c(o={...o,...u},c,u);r.add(this.#e.slice(m)),this.changed()}r.finish()}catch(o){n===this.#r&&(this.failure=$(o))}n===this.#r&&(this.loading=!1),this.changed()}close(){this.#r++,this.#t?.close(),this.playing=!1,clearTimeout(this.#o)}seek(e){this.seq=e,this.#s=de,this.#a=!1,this.#i(),this.changed()}step(e,s=()=>!0){let{index:n}=this,r=e>0?this.frames.slice(n+1):this.frames.slice(0,n).reverse();this.playing=!1,this.seek(n>=0&&r.find(s)?.seq||this.seq)}toggle(){this.playing=!this.playing;let e=!this.loading&&this.index===this.frames.length-1;this.seek(this.playing&&e?this.evening.first:this.seq)}setSpeed(e){this.speed=e,this.seek(this.seq)}#i(){if(clearTimeout(this.#o),!this.playing)return;let e=this.#e[(this.frame?.count??0)-1]?.data?.text?.length??0;this.#o=setTimeout(()=>this.#n(),Math.min(ns+e*os,is)/this.speed)}#n(){let e=this.frame&&this.frames[this.index+1];e&&(this.seq=e.seq),!this.loading&&(!e||e===this.frames.at(-1))&&(this.playing=!1),this.#i(),this.changed()}#l(){this.showsAll||(this.playing=!1,this.#s+=de,this.#a=!0,this.changed())}#c(e,s,n){let r=s.map(V);this.#e.push(...r);for(let{revealed:h}of r)h&&this.source.live?.revealed.add(h.seq);let o=r.map(h=>h.revealed??h),l=le(this.source,e,o),m=o.filter(h=>h.type&&He(l,h).length),c=o.find(h=>h.mark?.next);if(!m.length&&!c&&!Object.keys(n).length)return;let[{seq:u,at:p}]=s.slice(-1),f=c&&(m.find(h=>o.indexOf(h)>=o.indexOf(c))??{...c,type:void 0});this.frames.push({seq:u,at:p,view:e,count:this.#e.length,roll:f&&Ue(l,f)})}};var ls={previous_roll:"M11 7l-5 5 5 5M18 7l-5 5 5 5",previous:"M14.5 7l-5 5 5 5",play:"M8 5l11 7-11 7z",pause:"M7 5h3v14H7zM14 5h3v14h-3z",next:"M9.5 7l5 5-5 5",next_roll:"M6 7l5 5-5 5M13 7l5 5-5 5",bookmark:"M7 4h10v16l-5-4-5 4z",fork:"M12 21v-8L6 7V3M12 13l6-6V3",back:"M19 12H5M11 6l-6 6 6 6"},gt=70,x=t=>i`<svg class="replay-sign" viewBox="0 0 24 24" aria-hidden="true"><path d=${ls[t]} /></svg>`,pe=t=>t.roll,vt=(t,e)=>t.setSpeed(re[re.indexOf(t.speed)+e]??t.speed),ue={" ":t=>t.toggle(),ArrowLeft:t=>t.step(-1),ArrowRight:t=>t.step(1),"Shift+ArrowLeft":t=>t.step(-1,pe),"Shift+ArrowRight":t=>t.step(1,pe),Home:t=>t.seek(t.evening.first),End:t=>t.seek(t.evening.last),"+":t=>vt(t,1),"-":t=>vt(t,-1)};function yt(t,e){let{key:s,shiftKey:n,target:r}=e,o=`select, textarea, input:not([type=range])${s===" "?", button, summary":""}`;if(e.ctrlKey||e.metaKey||e.altKey||r instanceof Element&&r.matches(o))return;let l=n&&ue[`Shift+${s}`]||ue[s];l&&(e.preventDefault(),l(t))}var q=({target:t})=>t.value;function cs(t){let{evening:e,source:s,frames:n}=t,r=s.bookmarks.filter(({seq:c})=>c>=e.first&&c<=e.last).sort((c,u)=>c.seq-u.seq),o=n.filter(pe).map(({seq:c,at:u,roll:p})=>({seq:c,name:`${E.format(u)} ${p}`})),l=({seq:c,name:u})=>i`<option value=${c} .selected=${c===t.seq}>${u.length>gt?`${u.slice(0,gt)}…`:u}</option>`,m=c=>q(c)&&(t.playing=!1,t.seek(Number(q(c))));return i`
    <select class="jump" aria-label=${a("replay.jump")} ?disabled=${!r.length&&!o.length} @change=${m}>
      <option value="" .selected=${![...r,...o].some(({seq:c})=>c===t.seq)}>${a("replay.jump")}</option>
      ${d(r.length,()=>i`<optgroup label=${a("replay.bookmarks")}>${r.map(l)}</optgroup>`)}
      ${d(o.length,()=>i`<optgroup label=${a("replay.rolls")}>${o.map(l)}</optgroup>`)}
    </select>
  `}function $t(t,e){let{evening:s,frame:n,playing:r}=t,o=n?E.format(n.at):"…",l=(m,c,u,p="")=>i`<button class=${p} aria-label=${c} title=${c} aria-keyshortcuts=${u===" "?"Space":u} @click=${()=>ue[u](t)}>${x(m)}</button>`;return i`
    <section class="scrubber" aria-label=${a("replay.controls")}>
      <div class="track">
        <input
          type="range"
          aria-label=${a("replay.position")}
          aria-valuetext=${o}
          min=${s.first}
          max=${s.last}
          .value=${String(t.seq)}
          @input=${m=>t.seek(Number(q(m)))}
        />
        <time>${o}</time>
      </div>
      <div class="transport">
        ${l("previous_roll",a("replay.previous_roll"),"Shift+ArrowLeft")} ${l("previous",a("replay.previous"),"ArrowLeft")}
        ${l(r?"pause":"play",r?a("replay.pause"):a("replay.play")," ","primary")}
        ${l("next",a("replay.next"),"ArrowRight")} ${l("next_roll",a("replay.next_roll"),"Shift+ArrowRight")}
        <select aria-label=${a("replay.speed")} @change=${m=>t.setSpeed(Number(q(m)))}>
          ${re.map(m=>i`<option value=${m} .selected=${m===t.speed}>×${m.toLocaleString(v)}</option>`)}
        </select>
      </div>
      <div class="tools">${cs(t)} ${e}</div>
    </section>
  `}function bt(t,{first:e,title:s,summary:n}){let r=`evening ${e}`,o={title:s,summary:n,...t.drafts.of(r)},l=({target:c})=>t.drafts.set(r,c.name,c.value);async function m(c){c.preventDefault(),await H(t,"title_evening",{title:s,summary:n,...t.drafts.of(r),seq:e})&&(t.drafts.clear(r),c.target.closest("details")?.removeAttribute("open"))}return d(T(t,"title_evening"),()=>i`<details>
      <summary>${a("command.title_evening")}</summary>
      <form @submit=${m} @input=${l}>
        <label class="field"><span>${a("field.title")}</span><input dir="auto" name="title" maxlength="80" autocomplete="off" .value=${ae(o.title)} /></label>
        <label class="field"><span>${a("field.title_evening.summary")}</span><textarea dir="auto" name="summary" rows="3" .value=${ae(o.summary)}></textarea></label>
        <button class="primary">${a("replay.save")}</button>
      </form>
    </details>`)}var fe=4,D=!1;function ms(t,{id:e,seq:s,name:n,by:r}){let o=T(t,"remove_bookmark")&&(r===t.admission.seat||t.me?.role==="gm");return i`
    <li>
      <a href=${g(t.admission,{replay:"",at:String(s)})}>${x("bookmark")} ${n}</a>
      ${d(o,()=>i`<button class="icon-button" aria-label=${a("replay.remove",{name:n})} @click=${()=>H(t,"remove_bookmark",{seq:e})}>✕</button>`)}
    </li>
  `}function ds(t,e,s){let n=s.filter(({seq:r})=>r>=e.first&&r<=e.last).sort((r,o)=>r.seq-o.seq);return i`
    <li>
      <a class="button" href=${g(t.admission,{replay:String(e.number)})}>
        ${x("play")} <span>${j(e)} <small>${E.format(e.started)} – ${E.format(e.ended)}</small></span>
      </a>
      ${d(e.summary,()=>i`<p class="summary">${Y([e.summary])}</p>`)} ${bt(t,e)}
      ${d(n.length,()=>i`<ul class="bookmarks">${n.map(r=>ms(t,r))}</ul>`)}
    </li>
  `}async function ps(t,e){e.preventDefault();let s=new FormData(e.target),n=e.submitter.value,r=String(s.get("evening")),o=new URLSearchParams({format:n,lang:v,zone:E.resolvedOptions().timeZone});r&&o.set("evening",r),s.has("public")&&o.set("as","table"),D=!0,t.changed();try{let l=await P(`chronicle?${o}`,{bearer:t.admission.token}),m=[t.view.table.name,r&&a("replay.evening",{number:r})].filter(Boolean).join(" - ");G(`${m}.${n}`,await l.blob())}catch(l){t.warn($(l))}D=!1,t.changed()}var us=(t,e)=>i`
  <form class="card" aria-busy=${D} @submit=${s=>ps(t,s)}>
    <h2>${a("replay.export")}</h2>
    <select name="evening" aria-label=${a("replay.export_what")}>
      <option value="">${a("replay.everything")}</option>
      ${e.map(s=>i`<option value=${s.number}>${j(s)}</option>`)}
    </select>
    <label class="tick"><input type="checkbox" name="public" /> ${a("replay.public_only")}</label>
    <div class="row">
      <button value="md" ?disabled=${D}>${a("replay.markdown")}</button>
      <button value="html" ?disabled=${D}>${a("replay.html")}</button>
    </div>
  </form>
`;function fs(t){let{outline:e,failure:s}=Q(t),n=e?.evenings??[],r=n.map(o=>ds(t,o,e?.bookmarks??[])).reverse();return i`
    <section class="card evenings">
      <h2>${a("replay.title")}</h2>
      ${C(s)}
      ${d(!e&&!s,()=>i`<p class="waiting">${a("page.loading")}</p>`)}
      <ol>${r.slice(0,fe)}</ol>
      ${d(r.length>fe,()=>i`<details><summary>${a("replay.older")}</summary><ol>${r.slice(fe)}</ol></details>`)}
      ${d(T(t,"bookmark"),()=>X(t,a("replay.bookmark_now")))}
      <a class="button" href=${g(t.admission,{recap:""})}>${a("recap.since_act")}</a>
    </section>
    ${d(e,()=>us(t,n))}
  `}var hs=["play","chronicle","sheets"],he="chronicle";function wt(t,{back:e,tools:s,notes:n}={}){let{source:r,evening:o,frame:l,failure:m}=t,c=l&&t.tableAt(l);c&&queueMicrotask(Qe(c));let u=c&&Ze(c),p=d(!m,()=>i`<p class="waiting">${a("page.loading")}</p>`),f=h=>t.open(r.evenings[Number(q(h))]);return i`
    <div class="table replay ${u?"has-map":""} ${t.showsAll?"shows-all":""}" data-showing=${he} data-seq=${l?.seq??0} aria-busy=${t.loading} ?data-delays-reload=${t.playing}>
      <header>
        ${e}
        <h1>${a("replay.heading",{name:r.name})}</h1>
        <select aria-label=${a("replay.which")} @change=${f}>
          ${r.evenings.map((h,_)=>i`<option value=${_} .selected=${h.number===o.number}>${j(h)}</option>`)}
        </select>
      </header>
      <div class="banners">
        ${$t(t,s)}
        ${d(o.summary,()=>i`<details><summary>${a("replay.summary")}</summary><p class="summary" tabindex="0">${Y([o.summary])}</p></details>`)}
        ${n} ${c&&[Ae(c),Ve(c)]}
        ${d(m,()=>i`<p class="banner" role="alert">
            <span class="error">${m}</span>
            ${d(r.live,()=>i`<button @click=${()=>t.open(o,t.seq)}>${a("page.retry")}</button>`)}
          </p>`)}
      </div>
      ${u}
      <main id="play" tabindex="0" aria-label=${a("page.tab.play")}>${c?et(c):p}</main>
      <section id="chronicle" aria-label=${a("page.tab.chronicle")}>${c?[Je(c),Ye(c)]:p}</section>
      <section id="sheets" tabindex="0" aria-label=${a("page.tab.sheets")}>${c?tt(c):p}</section>
      ${Xe(hs,he,h=>(he=h,t.changed()))}
    </div>
  `}var gs={id:"",name:"",role:"spectator",removed:!1,bot:!1},vs=400,y,ge=0;function kt(){clearTimeout(ge),y?.player?.close(),y=void 0}addEventListener("hashchange",()=>y?.hash!==location.hash&&kt());addEventListener("keydown",t=>y?.player&&yt(y.player,t));async function ys(t,e){let{table:s,through:n}=t;async function*r({first:o,last:l}){for(let m=o-1;m<l;){let c=new URLSearchParams({after:String(m),until:String(l),as:n}),u=await Te(`replay?${c}`,{bearer:s.admission.token});m=u.frames.at(-1)?.events.at(-1).seq??l,yield u.frames}}try{let{evenings:o,bookmarks:l}=await at(s);if(y!==t)return;let m=!n&&s.me||gs,c=Number(e.get("at"))||0,p=(c?o.find(({last:_})=>c<=_):o[Number(e.get("replay"))-1])??o[o.length-1],f=()=>s.monitor.keyring.roster,h={name:s.view.table.name,evenings:o,bookmarks:l,presenters:s.games,features:s.features,seat:m,roster:f,frames:r,live:s};t.player=new se(h,()=>$s(t)),t.player.open(p,Math.min(Math.max(c,p.first),p.last))}catch(o){t.failure=$(o),s.changed()}}function qt({table:t,player:e},s){let n={replay:String(e?.evening.number),at:String(e?.seq)};return g(t.admission,s?{...n,as:s}:n)}function $s(t){y===t&&(clearTimeout(ge),ge=setTimeout(()=>{location.hash===t.hash&&(history.replaceState(null,"",qt(t,t.through)),t.hash=location.hash)},vs),t.table.changed())}function bs(t,e){let{table:s,through:n}=t,r=s.me?.role==="gm"?s.view.table.seats.filter(({id:m})=>m!==s.admission.seat):[],o=[["",a("replay.as_me")],["table",a("replay.as_table")],...r.map(({id:m,name:c})=>[m,a("replay.as_seat",{name:c})])];function l(){t.naming=!t.naming,e.playing&&e.toggle(),s.changed(),queueMicrotask(()=>document.querySelector(".bookmarking input")?.focus())}return i`
    <select aria-label=${a("replay.view_as")} @change=${m=>location.replace(qt(t,q(m)))}>
      ${o.map(([m,c])=>i`<option value=${m} .selected=${m===n}>${c}</option>`)}
    </select>
    ${d(T(s,"bookmark"),()=>i`<button aria-label=${a("replay.bookmark")} title=${a("replay.bookmark")} aria-expanded=${!!t.naming} @click=${l}>
        ${x("bookmark")}
      </button>`)}
    ${d(s.me?.role==="gm"&&e.frame,()=>i`<a class="button" href=${g(s.admission,{fork:String(e.frame?.seq)})} aria-label=${a("replay.fork")} title=${a("replay.fork")}>
        ${x("fork")}
      </a>`)}
  `}function ws(t,e){let{table:s,through:n}=t,r=()=>(t.naming=!1,s.changed());return i`
    ${d(t.naming,()=>X(s,a("replay.bookmark_name"),e.frame?.seq??e.seq,r))}
    ${d(n&&n!=="table",()=>i`<small class="banner">${a("replay.as_warning",{name:s.seatName(n)})}</small>`)}
    ${W(s)}
  `}function ks(t,e){(y?.table!==t||y.hash!==location.hash)&&(kt(),ys(y={table:t,hash:location.hash,through:e.get("as")??""},e));let{player:s,failure:n}=y,r=g(t.admission);if(!s)return i`<main class="screen"><p role="status">${n??a("page.loading")}</p><a href=${r}>${a("page.back")}</a></main>`;s.source.bookmarks=Q(t).outline?.bookmarks??s.source.bookmarks;let o=i`<a class="back" href=${r} aria-label=${a("page.back")} title=${a("page.back")}>${x("back")}</a>`;return wt(s,{back:o,tools:bs(y,s),notes:ws(y,s)})}var b=class{#e="";#t;#s="";get busy(){return this.#e!==""}async run(e,s){if(!this.busy){this.#s="";try{await s((n,r)=>{[this.#e,this.#t]=[n,r],e()})}catch(n){this.#s=n instanceof TypeError?a("transfer.cut_short"):$(n)}this.#e="",e()}}draw(){return i`
      ${d(this.busy,()=>i`<label class="field"><span>${a(this.#e)}</span><progress value=${this.#t??M}></progress></label>`)}
      ${C(this.#s)}
    `}};w({"transfer.title":["Emporter la campagne","Take the campaign with you"],"transfer.about":["Votre archive contient tout ce que vous avez pu voir. Elle se vérifie sans le serveur.","Your archive holds all that you could see. It can be checked without the server."],"transfer.about_full":["L’archive complète contient aussi les secrets des autres. C’est elle qui s’importe sur un autre serveur.","The full archive also holds the others’ secrets. It is the one that another server can import."],"transfer.about_table":["L’archive pour la table permet à chacune de revérifier les règles. Elle ne tait que les messages privés, les notes et le classeur : mains, jets secrets, personnages cachés et plans des cartes y sont.","The table’s archive lets every player run the rules again. It withholds only whispers, notes and the binder: hands, secret rolls, hidden characters and the layouts of maps are in it."],"transfer.shows_maps":["Cette archive dévoile les murs, portes secrètes, pions et épingles de toutes les cartes que vous avez ouvertes, même sous le brouillard ou jamais montrées. La télécharger ?","This archive gives away the walls, secret doors, tokens and pins of every map that you have opened, even under the fog or never shown. Download it?"],"transfer.export_table":["Télécharger l’archive pour la table (elle en est avertie)","Download the table’s archive (the table is told)"],"transfer.table_file":["pour la table","for the table"],"transfer.exporting":["Téléchargement de l’archive","Downloading the archive"],"transfer.cut_short":["La connexion a été coupée en route. Réessayez.","The connection was cut on the way. Try again."],"transfer.file":["Archive complète (.tablee)","Full archive (.tablee)"],"transfer.import_it":["Importer","Import"],"transfer.sending":["Envoi de l’archive","Sending the archive"],"transfer.checking":["Vérification des événements","Checking the events"],"transfer.fork":["Créer une branche","Fork the campaign"],"transfer.fork_now":["Une nouvelle campagne repart d’ici, avec les mêmes places et des dés neufs. Celle-ci ne change pas. Pour partir d’un autre moment, rejouez une soirée.","A new campaign goes on from here, with the same seats and fresh dice. This one does not change. To start from another moment, replay an evening."],"transfer.fork_then":["Une nouvelle campagne repart du moment choisi, avec les mêmes places et des dés neufs. Celle-ci ne change pas.","A new campaign goes on from the chosen moment, with the same seats and fresh dice. This one does not change."],"transfer.fork_name":["{name} (branche)","{name} (fork)"],"transfer.forking":["Copie en cours","Copying"],"transfer.key_hint":["Elle est dans le lien que le serveur affiche à son démarrage, ou dans votre lien d’arbitre. Avec celui-ci, la table est avertie de la copie.","It is in the link that the server prints when it starts, or in your GM link. With the latter, the table is told of the copy."],"transfer.ready":["« {name} » est prête","“{name}” is ready"],"transfer.send_links":["Envoyez à chacune son lien maintenant : il ouvre sa place. Cet onglet les garde jusqu’à sa fermeture ; ensuite, l’arbitre pourra en refaire.","Send each person her link now: it opens her seat. This tab keeps them until it closes; after that, the GM can make others."],"transfer.forget_links":["Oublier ces liens","Forget these links"],"transfer.confirm_forget":["Effacer ces liens de cet onglet ? Ceux que vous avez envoyés restent valables.","Erase these links from this tab? Those that you have sent still work."],"transfer.open":["Ouvrir comme arbitre","Open as the GM"],"verify.title":["Vérifier une archive","Check an archive"],"verify.about":["Déposez-la sur la page, ou choisissez-la ({most} Mo au plus). Elle est envoyée au serveur, qui refait les dés et les règles, et ne la garde pas.","Drop it on the page, or pick it ({most} MB at most). It is sent to the server, which works the dice and the rules out again, and does not keep it."],"verify.pick":["Choisir une archive","Pick an archive"],"verify.checking":["Vérification de l’archive","Checking the archive"],"verify.too_large":["Cette archive dépasse {most} Mo. Vérifiez-la avec « {command} ».","This archive is over {most} MB. Check it with “{command}”."],"verify.not_an_archive":["Ce fichier n’est pas une archive de Tablée. S’il est compressé, décompressez-le d’abord.","This file is not a Tablée archive. If it is zipped, unzip it first."],"verify.archive_cut":["Cette archive est tronquée. Téléchargez-la de nouveau.","This archive is incomplete. Download it again."],"verify.archive_newer":["Cette archive vient d’un Tablée plus récent que ce serveur.","This archive comes from a newer Tablée than this server."],"verify.sound":["Tout se tient : les règles, appliquées de nouveau, donnent les mêmes résultats.","It all adds up: run again, the rules give the same results."],"verify.unchecked":["Rien de faux n’a été trouvé, mais les règles n’ont PAS toutes été vérifiées.","Nothing false was found, but the rules were NOT all checked."],"verify.failed":["Cette archive ÉCHOUE à la vérification.","This archive FAILS the check."],"verify.first_bad":["Le premier événement en cause est le nº {seq}. Le fichier a été abîmé ou modifié, ou le serveur n’a pas suivi les règles.","The first event at fault is no. {seq}. The file was damaged or altered, or the server did not follow the rules."],"verify.reasons":["Le détail (en anglais)","The details"],"verify.distrust":["C’est le serveur de l’hôte qui a fait cette vérification. Si vous vous méfiez de l’hôte, refaites-la avec votre propre installation de Tablée :","The host’s server made this check. If you distrust the host, make it again with your own installation of Tablée:"],"verify.other_campaign":["Cette archive est celle d’une autre campagne.","This archive is another campaign’s."],"verify.unsigned_past":["Ce qui précède l’événement {seq} n’est PAS signé par le serveur dont il dit venir.","What comes before event {seq} is NOT signed by the server that it is said to come from."],"verify.event":["Événement {first} :","Event {first}:"],"verify.events":["Événements {first} à {last} :","Events {first} to {last}:"],"verify.unchecked.seat":["l’archive d’une place ne permet de refaire que les jets libres. Demandez à l’arbitre l’archive pour la table.","a seat’s archive allows only free rolls to be worked out again. Ask the GM for the table’s archive."],"verify.unchecked.other_version":["une version des règles que ce serveur n’a pas.","a version of the rules that this server does not have."],"verify.unchecked.not_installed":["un jeu ou un module que ce serveur n’a pas.","a game or an add-on that this server does not have."],"verify.unchecked.unreadable":["ce serveur ne sait pas lire l’un d’eux, et s’arrête là.","this server cannot read one of them, and stops there."],"verify.unchecked.withheld":["la suite d’un message privé ou d’une note, que l’archive tait.","what followed from a whisper or a note, which the archive withholds."],"verify.count.events":["Événements","Events"],"verify.count.commands":["Commandes refaites","Commands run again"],"verify.count.free_rolls":["Jets libres recomptés","Free rolls added up again"],"verify.count.proven":["Jets prouvés","Proven rolls"],"verify.count.signed":["– dont signés par qui lance","– of which signed by the roller"],"verify.count.sealed":["Jets scellés","Sealed rolls"],"verify.count.unproven":["Jets non prouvés","Unproven rolls"],"verify.count.withheld":["Retirés : messages privés, notes, classeur","Withheld: whispers, notes, the binder"],"verify.count.withheld_rolls":["– dont jets","– of which rolls"],"verify.keys":["Les clés de chaque place","Each seat’s keys"],"verify.key.first":["Sa première clé : personne ne s’en est porté garant.","Her first key: nobody vouched for it."],"verify.key.vouched":["Garantie par une autre de ses clés.","Vouched for by another of her keys."],"verify.key.new":["NOUVELLE à l’événement {seq} : aucune de ses clés précédentes ne la garantit.","NEW at event {seq}: none of her earlier keys vouched for it."]});function xt({campaign:t,seat:e,token:s,name:n,seats:r}){let o=r.find(c=>c.seat===e),l=r.filter(c=>c!==o);o&&Ee({campaign:t,seat:e,token:s,title:n,name:o.name}),ce(t,Object.fromEntries(l.map(c=>[c.seat,c.url])));let m={campaign:t,title:n,seat:e,role:o?.role,others:l.map(({seat:c,name:u})=>({seat:c,name:u}))};history.replaceState({copy:m},"")}function _t(t){if(!history.state?.copy)return;let{campaign:e,title:s,seat:n,role:r,others:o}=history.state.copy,[l,m]=[Oe(`${e}.${n}`),nt(e)],c=p=>m[p.seat]&&i`<div class="field"><span>${p.name}</span>${K(a("page.new_link",p),m[p.seat],t)}</div>`,u=()=>B(a("transfer.confirm_forget"))&&(ce(e,{}),t());return i`
    <section class="card transfer">
      <h2 role="status">${a("transfer.ready",{name:s})}</h2>
      ${d(Object.keys(m).length,()=>i`<small>${a("transfer.send_links")}</small> ${o.map(c)} <button class="quiet" @click=${u}>${a("transfer.forget_links")}</button>`)}
      ${l&&i`<a class="button primary" href=${g(l)}>${a(r==="gm"?"transfer.open":"page.join")}</a>`}
    </section>
  `}function qs(t,e){return new Promise((s,n)=>{let r=new XMLHttpRequest;function o(){try{return JSON.parse(r.responseText.trimEnd().split(`
`).at(-1)??"")}catch{return{}}}r.open("POST","api/import"),r.setRequestHeader("authorization",`Bearer ${ne("admin key")}`),r.setRequestHeader("accept","application/x-ndjson"),r.setRequestHeader("accept-language",v),r.upload.onprogress=({loaded:l,total:m})=>e("transfer.sending",l/m),r.onprogress=()=>{let{read:l,size:m}=o();m&&e("transfer.checking",l/m)},r.onloadend=()=>{let l=o();l.campaign?s(l):n(new Error(l.message??(r.status>=400?_e(r.status):a("transfer.cut_short"))))},r.send(t)})}function Tt(t){return t.preventDefault(),Object.fromEntries(new FormData(t.target))}function xs(t){return document.querySelector(".transfer")||setTimeout(()=>document.querySelector(".transfer")?.scrollIntoView()),_t(t)}function _s(t){let e=new b;function s(n){let{file:r}=Tt(n);e.run(t,async o=>{o("transfer.sending",0),xt(await qs(r,o))})}return()=>i`
    <form class="card transfer" @submit=${s}>
      <label class="field"><span>${a("transfer.file")}</span><input type="file" name="file" required /></label>
      <button class="primary" ?disabled=${e.busy}>${a("transfer.import_it")}</button>
      ${e.draw()}
    </form>
  `}var ve=new b;function Ts(t,e){function s(r){let{name:o,key:l}=Tt(r);ve.run(t.changed,async m=>{m("transfer.forking");let c=l.trim().replace(/^.*#key=/,"");xt(await A(`campaigns/${t.admission.campaign}/fork`,{bearer:c,body:{name:o,seq:e||null}})),we("admin key",c)})}let n=()=>i`
    <form class="card transfer" @submit=${s}>
      <p>${a(e?"transfer.fork_then":"transfer.fork_now")}</p>
      <label class="field">
        <span>${a("page.campaign_name")}</span>
        <input dir="auto" name="name" maxlength="120" required value=${a("transfer.fork_name",t.view.table).slice(0,120)} />
      </label>
      ${We(ne("admin key")??"",i`<small>${a("transfer.key_hint")}</small>`)}
      <button class="primary" ?disabled=${ve.busy}>${a("transfer.fork")}</button>
      ${ve.draw()}
    </form>
  `;return i`
    <main class="screen">
      <a href=${g(t.admission)}>${a("page.back")}</a>
      <h1>${a("transfer.fork")}</h1>
      ${_t(t.changed)??n()}
    </main>
  `}var N=new b;async function Ss(t,e){let s=0;for await(let n of be(t))++s%500===0&&e(s)}var ye=(t,e)=>N.run(t.changed,async s=>{s("transfer.exporting",0);let n=await P(e?`export/${e}`:"export",{bearer:t.admission.token,body:e&&{}}),r=Number(n.headers.get("tablee-events")),{readable:o,writable:l}=new TransformStream,m=l.getWriter(),c=new TransformStream({transform:(p,f)=>m.write(p).then(()=>f.enqueue(p)),flush:()=>m.close()}),[u]=await Promise.all([new Response(n.body?.pipeThrough(c)).blob(),Ss(o,p=>s("transfer.exporting",p/r))]);G(`${t.view.table.name}${e==="table"?` (${a("transfer.table_file")})`:""}.tablee`,u)}),Es=t=>i`
  <section class="card transfer">
    <h2>${a("transfer.title")}</h2>
    <small>${a("transfer.about")}</small>
    <button ?disabled=${N.busy} @click=${()=>ye(t)}>${a("page.export")}</button>
    ${d(t.me?.role==="gm",()=>i`
        <small>${a("transfer.about_table")}</small>
        <button ?disabled=${N.busy} @click=${()=>(!t.view.maps||B(a("transfer.shows_maps")))&&ye(t,"table")}>${a("transfer.export_table")}</button>
        <small>${a("transfer.about_full")}</small>
        <button ?disabled=${N.busy} @click=${()=>ye(t,"full")}>${a("page.export_full")}</button>
        <a class="button" href=${g(t.admission,{fork:0})}>${a("transfer.fork")}</a>
      `)}
    ${N.draw()}
  </section>
`;var $e=32,Os="tablee.archive",St="tablee verify --strict",Et=Se(()=>({task:new b,name:"",found:void 0})),Ot=t=>t.slice(0,64).text().then(e=>e.includes(Os),()=>!1);async function Mt(t,e){let s=Et(t);await s.task.run(t.changed,async n=>{if([s.name,s.found]=[e.name,void 0],n("verify.checking"),!await Ot(e))throw new Error(a("verify.not_an_archive"));if(e.size>$e*2**20)throw new Error(a("verify.too_large",{most:$e,command:St}));let r=await A("verify",{bearer:t.admission.token,body:e});if(!["sound","unchecked","failed"].includes(r.verdict))throw new Error(a(`verify.${r.verdict}`));s.found=r}),requestAnimationFrame(()=>document.querySelector(".verify")?.scrollIntoView())}var Ms=({first:t,last:e,code:s})=>i`<li>${a(e>t?"verify.events":"verify.event",{first:t,last:e})} ${a(`verify.unchecked.${s}`)}</li>`,Cs=({name:t,fingerprint:e,standing:s,seq:n})=>i`<li><b dir="auto">${t}</b> <code>${e.replace(/.{4}(?!$)/g,"$& ")}</code> <small>${a(`verify.key.${s}`,{seq:n})}</small></li>`;function As(t,e){let s=["events","commands","free_rolls","proven","signed","sealed","unproven","withheld","withheld_rolls"],n=e.keys.some(r=>r.standing==="new");return i`
    ${d(e.campaign!==t.admission.campaign,()=>i`<p class="error">${a("verify.other_campaign")}</p>`)}
    ${e.unsigned_pasts.map(r=>i`<p class="error">${a("verify.unsigned_past",{seq:r})}</p>`)}
    ${d(e.unchecked.length,()=>i`<ul>${e.unchecked.map(Ms)}${d(e.more_unchecked,()=>i`<li>…</li>`)}</ul>`)}
    <dl>${s.map(r=>d(e[r]||r==="signed"&&e.proven,()=>i`<dt>${a(`verify.count.${r}`)}</dt><dd>${e[r]}</dd>`))}</dl>
    ${d(e.keys.length,()=>i`<details ?open=${n}><summary>${a("verify.keys")}</summary><ul>${e.keys.map(Cs)}</ul></details>`)}
  `}var Ls=({seq:t,reasons:e})=>i`
  ${d(t,()=>i`<p>${a("verify.first_bad",{seq:t})}</p>`)}
  <details>
    <summary>${a("verify.reasons")}</summary>
    <ul lang="en">${e.map(s=>i`<li>${s}</li>`)}</ul>
  </details>
`;function Rs(t){let{task:e,name:s,found:n}=Et(t);async function r({target:l}){l.files?.[0]&&await Mt(t,l.files[0]),l.value=""}let o=l=>i`
    <p class="verdict" data-verdict=${l.verdict}>${a(`verify.${l.verdict}`)}</p>
    ${l.verdict==="failed"?Ls(l):As(t,l)}
    <p><small>${a("verify.distrust")}</small> <code>${St}</code></p>
  `;return i`
    <section class="card transfer verify">
      <h2>${a("verify.title")}</h2>
      <small>${a("verify.about",{most:$e})}</small>
      <label class="button file" ?data-delays-reload=${e.busy}>
        <input type="file" ?disabled=${e.busy} @change=${r} />
        <span>${a("verify.pick")}</span>
      </label>
      ${d(s,()=>i`<b dir="auto">${s}</b>`)} ${e.draw()}
      <div aria-live="polite">${n&&o(n)}</div>
    </section>
  `}export{ts as compareReceipts,Jt as disputeScreen,fs as eveningsCard,Es as exportCard,Ts as forkScreen,_s as importForm,xs as importResult,Ot as isArchive,ks as replayScreen,Mt as verify,Rs as verifyCard};
export const tableeStyle=".transfer progress{width:100%;height:.8rem;accent-color:var(--accent)}.transfer .button{justify-content:center}.verify{overflow-wrap:anywhere}.verify [aria-live]{display:grid;gap:.6rem}.verify [aria-live]:empty{display:none}.verify ul{display:grid;gap:.4rem;margin:0;padding-left:1.1rem}.verify code,.verify li small{display:block}.verify dl{display:grid;grid-template-columns:1fr auto;gap:.15rem .8rem;margin:0}.verify dd{margin:0;font-weight:600;text-align:end}.verify .verdict{font-weight:600}.verify [data-verdict=sound]{color:var(--good)}.verify [data-verdict=failed]{color:var(--bad)}.replay-sign{flex:none;width:1.4rem;height:1.4rem;fill:none;stroke:currentColor;stroke-linecap:round;stroke-linejoin:round;stroke-width:2;vertical-align:middle}.table.replay>header{padding:.25rem .5rem}.replay>header .back{display:grid;flex:none;place-items:center;width:44px;height:44px;color:inherit}.replay>header select{flex:0 1 auto;width:auto}.replay.shows-all .log>.quiet{display:none}.replay #chronicle>.waiting{padding:.75rem}.scrubber{display:grid;gap:.3rem;padding:0 .75rem .5rem;border-bottom:1px solid var(--line);background:var(--wash)}.scrubber>div{display:flex;gap:.3rem;align-items:center}.scrubber :is(button,.button){display:grid;flex:none;place-items:center;width:44px;padding:0}.scrubber .primary{flex:1 0 44px}.scrubber .primary .replay-sign{fill:currentColor}.scrubber select{padding-inline:.4rem;font-size:.92rem;text-overflow:ellipsis}.scrubber .transport select{flex:none;width:4.2rem}.scrubber input{padding:0;border:0;background:none;accent-color:var(--accent)}.scrubber time{flex:none;min-width:3rem;font-variant-numeric:tabular-nums;text-align:right}.bookmarking{grid-template-columns:1fr auto;gap:.4rem;align-items:end}.banners>.bookmarking{padding:.5rem .75rem;border-bottom:1px solid var(--line)}.replay .banners>details{padding-inline:.75rem;border-bottom:1px solid var(--line)}.replay .summary{max-height:30vh;overflow-y:auto}p.summary{white-space:pre-wrap}.evenings :is(.summary,li>details){padding:.2rem .8rem 0}.evenings ol{display:grid;gap:.4rem}.evenings .button{gap:.5rem}.evenings .button small{display:block}.evenings .button .replay-sign{color:var(--accent);fill:currentColor}.bookmarks li{display:flex;align-items:center;min-height:44px;padding-left:.8rem}.bookmarks a{display:flex;flex:1;gap:.4rem;align-items:center}@media(max-width:599px){.table.replay>header h1{position:absolute;width:1px;height:1px;clip-path:inset(50%)}.replay>header select{flex-grow:1}}@media(min-width:1000px){.table.replay{grid-template-areas:\"head head head\" \"banners banners banners\" \"play story panel\"}.table.replay:not(.has-map)>nav{display:none}.table.replay.has-map{grid-template-areas:\"head head tabs\" \"banners banners banners\" \"play story panel\"}.scrubber{grid-template-columns:20rem 1fr 30rem;gap:1rem;padding-top:.5rem}.scrubber .transport{order:-1}}\n";
