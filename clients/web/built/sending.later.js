import{$ as g,A as n,Y as c,bb as A,c as d,cb as h,db as w,eb as $,h as P,k as p,l as f,pa as z,r as E,s as x,ua as S,wb as L,x as b,y as C,z as T}from"./main.js";C({"send.title":["Notifications","Notifications"],"send.notify":["Me prévenir sur cet appareil","Notify me on this device"],"send.about":["Quand on vous attend, vous chuchote ou vous nomme, et avant la fin d’un délai.","When you are awaited, whispered to or named, and before a deadline."],"send.pushed":["Vous le saurez même page fermée, mais pas pendant que vous la regardez.","You will be told even with the page closed, but not while you are looking at it."],"send.keep_open":["Ce navigateur ne reçoit rien page fermée. Laissez-la ouverte, même en arrière-plan : elle dira quand on vous attend.","This browser receives nothing with the page closed. Leave it open, if only in the background: it will say when you are awaited."],"send.insecure":["Pas de notification ici : les navigateurs les réservent aux adresses en https. Le titre de l’onglet vous dit quand on vous attend.","No notification here: browsers keep them for https addresses. The tab’s title tells you when you are awaited."],"send.install":["Sur iPhone et iPad (iOS 16.4 ou plus), installez d’abord la page : Partager, puis « Sur l’écran d’accueil ». Ouvrez-la de là, et revenez ici.","On iPhone and iPad (iOS 16.4 or later), first install the page: Share, then “Add to Home Screen”. Open it from there, and come back here."],"send.unable":["Ce navigateur n’offre pas de notification. Le titre de l’onglet vous dit quand on vous attend.","This browser offers no notifications. The tab’s title tells you when you are awaited."],"send.denied":["Ce navigateur bloque les notifications de ce site : autorisez-les dans ses réglages.","This browser blocks this site’s notifications: allow them in its settings."],"send.quiet":["Heures calmes : attendre leur fin","Quiet hours: wait until they end"],"send.quiet.from":["De","From"],"send.quiet.until":["À","Until"],"send.discord_id":["Mon identifiant Discord","My Discord id"],"send.discord_id.about":["Donnez-le pour qu’on vous mentionne dans le salon quand on vous attend. Dans Discord, activez le mode développeur (Paramètres, Avancés), puis, sur votre profil, « Copier l’identifiant ».","Give it to be mentioned in the channel when you are awaited. In Discord, turn on Developer Mode (Settings, Advanced), then, on your profile, “Copy User ID”."],"send.mentioned":["Le salon vous mentionnera quand on vous attend. Videz ce champ pour arrêter.","The channel will mention you when you are awaited. Empty this field to stop."],"send.save":["Enregistrer","Save"],"send.hooks":["Discord et webhooks","Discord and webhooks"],"send.hooks.about":["Le récit public y est recopié dès maintenant, avec les textes montrés à tout le monde, et la table en est avertie. Ni chuchotement, ni note, ni résultat secret n’y va.","The public story is mirrored there from now on, with the texts shown to everyone, and the table is told. No whisper, note or secret result goes there."],"send.address":["Adresse du webhook","Webhook address"],"send.address.about":["Dans Discord : Modifier le salon, Intégrations, Webhooks, Copier l’URL du webhook. Toute autre adresse reçoit des webhooks signés.","In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL. Any other address gets signed webhooks."],"send.add":["Recopier le récit","Mirror the story"],"send.stop":["Arrêter","Stop"],"send.stop.confirm":["Ne plus recopier le récit vers {name} ?","Stop mirroring the story to {name}?"],"send.secret":["Secret de signature","Signing secret"],"send.secret.about":["Donnez ce secret au service qui reçoit. Il ne sera plus affiché.","Give this secret to the receiving service. It will not be shown again."],"send.failing":["Rien ne passe depuis le {since} : {cause}. Le serveur réessaie pendant trois jours, sans rien perdre.","Nothing has got through since {since}: {cause}. The server keeps trying for three days, and loses nothing."],"send.cause.status":["l’adresse répond {cause}","the address answers {cause}"],"send.cause.unreachable":["l’adresse est injoignable","the address cannot be reached"],"send.cause.timeout":["la réponse ne vient pas","no answer comes"],"send.cause.certificate":["son certificat n’est pas valable","its certificate is not valid"],"send.cause.not_public":["l’adresse n’est pas publique","the address is not public"]});var _=5e3,G=/^\W*https?:\/\/([\w-]+\.)?discord(app)?\.com\b|\/api\/(v\d+\/)?webhooks\/\d+\//i,M=new WeakMap;async function K(e,s){!e.view.hooks||e.panel!=="table"||document.hidden||Date.now()-s.asked<_||(s.asked=Date.now(),s.known=(await c("hooks",{bearer:e.admission.token}).catch(()=>{}))?.hooks??s.known,clearTimeout(s.timer),s.timer=setTimeout(e.changed,_),e.changed())}async function N(e,s,t){s.isBusy||(Object.assign(s,{isBusy:!0,error:""}),e.changed(),await t(e.admission.token).catch(o=>s.error=g(o)),Object.assign(s,{isBusy:!1,asked:0}),e.changed())}function J(e,s,{hook:t,kind:o}){let{host:i,failing_since:a,cause:r}=s.known.find(u=>u.hook===t)??{},l=o==="discord"?"Discord":`Webhook ${i??""}`,v=s.made?.hook===t&&s.made.secret,y=()=>z(n("send.stop.confirm",{name:l}))&&N(e,s,u=>c(`hooks/${t}`,{bearer:u,method:"DELETE"})),k=u=>n("send.failing",{since:new Date(u).toLocaleString(b,{dateStyle:"short",timeStyle:"short"}),cause:T(`send.cause.${r}`)??n("send.cause.status",{cause:r})});return d`
    <li>
      <strong>${l}</strong> <button aria-label="${n("send.stop")} ${l}" @click=${y}>${n("send.stop")}</button>
      ${a?d`<p class="caution">${k(a)}</p>`:""}
      ${v?d`<p>${n("send.secret.about")}</p>${L(n("send.secret"),v,e.changed)}`:""}
    </li>
  `}function W(e){let s=M.get(e)??{url:"",isBusy:!1,error:"",known:[],asked:0,timer:0};M.set(e,s),K(e,s);async function t(o){let{url:i}=s;s.made=await c("hooks",{bearer:o,body:{kind:G.test(i)?"discord":"webhook",url:i}}),s.url=""}return d`
    <section class="card hooks">
      <h2>${n("send.hooks")}</h2>
      <small>${n("send.hooks.about")}</small>
      ${p(e.view.hooks,()=>d`<ul>${e.view.hooks.map(o=>J(e,s,o))}</ul>`)}
      <form @submit=${o=>(o.preventDefault(),N(e,s,t))}>
        <label class="field">
          <span>${n("send.address")}</span>
          <input
            required
            inputmode="url"
            autocomplete="off"
            autocapitalize="none"
            spellcheck="false"
            placeholder="https://discord.com/api/webhooks/…"
            .value=${P(s.url)}
            @input=${({target:o})=>s.url=o.value}
          />
        </label>
        <small>${n("send.address.about")}</small> ${f(s.error)}
        <button aria-busy=${s.isBusy}>${n("send.add")}</button>
      </form>
    </section>
  `}var Y=6e4,j=new WeakMap,I=Promise.resolve(),m=()=>E("quiet hours")??{on:!0,from:"23:00",until:"08:00"},R=e=>x("quiet hours",{...m(),...e}),B=e=>I=I.then(e,e);async function Z(e,s){let t=Uint8Array.from(atob(e.replaceAll("-","+").replaceAll("_","/")),o=>o.charCodeAt(0));try{let{pushManager:o}=await navigator.serviceWorker.ready,i=await o.getSubscription();return i&&String(new Uint8Array(i.options.applicationServerKey??new ArrayBuffer(0)))===String(t)&&!s?i:(await i?.unsubscribe(),await o.subscribe({userVisibleOnly:!0,applicationServerKey:t}))}catch{return}}var H=(e,s)=>s&&c(`push/${s}`,{bearer:e.admission.token,method:"DELETE"}),D=e=>B(async()=>{let{wanted:s,push:t}=h(e);if(!s)return;j.set(e,Date.now());let o=e.admission.token,{key:i}=await c("push",{bearer:o}),{on:a,from:r,until:l}=m(),v=a?{from:r,until:l,zone:Intl.DateTimeFormat().resolvedOptions().timeZone}:null;async function y(u){let O=await Z(i,u);return O&&(await c("push",{bearer:o,body:{...O.toJSON(),lang:b,quiet:v}})).push}let k=await y(!1).catch(u=>u.code==="push_gone"?y(!0):Promise.reject(u));w(e,{...h(e),push:k}),k!==t&&await H(e,t)}),X=e=>Date.now()-(j.get(e)??0)>Y&&D(e).then(e.changed,()=>{}),q=e=>B(async()=>{await H(e,h(e).push),w(e,{wanted:!1})});var U=new WeakMap;function Q(){return isSecureContext?A()?Notification.permission==="denied"?"send.denied":"":navigator.standalone===!1?"send.install":"send.unable":"send.insecure"}async function F(e,s,t){s.busy++,s.error="",await t().catch(o=>s.error=g(o)),s.busy--,e.changed()}function ee(e,s){if(Q())return d`<small class="no-notification">${n(Q())}</small>`;async function t(){w(e,{...h(e),wanted:!0}),await Notification.requestPermission()==="granted"&&(e.changed(),await D(e))}let o=r=>F(e,s,()=>(R(r),e.changed(),D(e))),i=r=>d`
    <label class="field">
      <span>${n(`send.quiet.${r}`)}</span>
      <input type="time" .value=${m()[r]} @change=${({target:l})=>l.value&&o({[r]:l.value})} />
    </label>
  `,a=$(e)&&h(e).push;return d`
    ${S(n("send.notify"),$(e),r=>F(e,s,r?t:()=>q(e)))}
    <small role="status">${n(a?"send.pushed":$(e)&&!s.busy?"send.keep_open":"send.about")}</small>
    ${p(a,()=>[S(n("send.quiet"),m().on,r=>o({on:r})),p(m().on,()=>d`<div class="hours">${i("from")} ${i("until")}</div>`)])}
    ${f(s.error)}
  `}function se(e,s){let t=i=>c("mention",{bearer:e.admission.token,body:i}).then(({discord:a})=>Object.assign(s,{saved:a,discordError:""},(i||!s.discord)&&{discord:a})).catch(a=>s.discordError=g(a)).then(e.changed);s.discord===void 0&&(s.discord="",t());let o=s.saved&&s.saved===s.discord;return d`
    <form @submit=${i=>(i.preventDefault(),t({discord:s.discord??""}))}>
      <label class="field">
        <span>${n("send.discord_id")}</span>
        <input inputmode="numeric" autocomplete="off" .value=${s.discord} @input=${({target:i})=>(s.discord=i.value,e.changed())} />
      </label>
      <small role="status">${n(o?"send.mentioned":"send.discord_id.about")}</small> ${f(s.discordError)}
      <button>${n("send.save")}</button>
    </form>
  `}function V(e){let s=U.get(e)??{busy:0,error:"",discordError:""};U.set(e,s);let t=e.view.hooks?.some(({kind:o})=>o==="discord");return d`
    <section class="card notify">
      <h2>${n("send.title")}</h2>
      ${ee(e,s)} ${p(t&&e.me?.role!=="spectator",()=>se(e,s))}
    </section>
  `}var Ee=e=>[V(e),e.me?.role==="gm"?W(e):""];export{Ee as cards,q as endPush,X as renewPush};
export const tableeStyle=".notify .hours{display:grid;grid-template-columns:1fr 1fr;gap:.6rem}.hooks li{display:grid;grid-template-columns:1fr auto;gap:.4rem;align-items:center;padding:.4rem 0;border-bottom:1px solid var(--line)}.hooks li>:is(p,div){grid-column:1 / -1;font-size:.92rem}\n";
