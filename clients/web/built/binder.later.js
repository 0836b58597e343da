import{a as L,b as k,c as Z,d as H,e as xe,f as _e,g as ee,h as J}from"./shared-features-binder-store.js";import{c as ot}from"./shared-ui-markdown.js";import{$ as D,A as l,B,D as A,Fa as R,Ga as P,Ia as ke,Ja as et,Ka as tt,L as He,O as $e,P as We,W as Ue,X as Ge,Y as Ve,Ya as nt,aa as T,ba as ve,c as u,ca as Ke,da as Ye,e as oe,ea as ye,fa as q,g as Pe,ga as O,h as N,i as Fe,j as Ne,k as b,l as V,pa as ae,r as ie,s as se,sa as Je,ta as Xe,ua as le,va as Qe,vb as rt,wa as Ze,x as K,y as Y,z as Re,za as we}from"./main.js";Y({"maps.hint":["Une image ou un fichier Universal VTT (.dd2vtt, .uvtt, .df2vtt), de 100 Mio au plus. Vous la préparez en secret.","A picture or a Universal VTT file (.dd2vtt, .uvtt, .df2vtt), of 100 MiB at most. You prepare it in secret."],"maps.blank":["Carte vierge","Blank map"],"maps.create":["Créer la carte","Create the map"],"maps.sending":["Envoi de « {name} »…","Sending “{name}”…"],"maps.reading":["Le serveur découpe « {name} »…","The server is cutting “{name}” into tiles…"],"maps.stop":["Annuler l’envoi","Stop sending"]});var it=100,de=T(()=>({upload:void 0,errors:[],isBlankOpen:!1,unanswered:new Map})),st=({name:e,type:n})=>/\.(dd2vtt|df2vtt|uvtt|heic|heif)$/i.test(e)||n.startsWith("image/");async function Se(e,n){if(!e.view.maps?.[n]&&!await P(e,"open_map",{map:n}))return;let t=await ke.load();t?t.prepare(e,n):e.warn(l("page.unreachable"))}function Pt(e,n,t){let r=new XMLHttpRequest,o=de(e).upload={name:n.name,share:0,request:r},i=[...n.name.replace(/\.\w+$/,"").replace(/[_\s]+/g," ")].slice(0,100).join("");return r.open("POST",`api/maps?${new URLSearchParams({title:i,id:t})}`),r.setRequestHeader("authorization",`Bearer ${e.admission.token}`),r.setRequestHeader("accept-language",K),r.responseType="json",r.upload.onprogress=({loaded:a,total:d})=>(o.share=a<d?a/d:void 0,e.changed()),e.changed(),new Promise((a,d)=>{r.onload=()=>r.response?.map?a(r.response):d(new Error(r.response?.message??Ge(r.status))),r.onerror=()=>d(new Error(l("page.unreachable"))),r.onabort=()=>a(void 0),r.send(n)})}async function Oe(e,n){let t=de(e);if(t.upload)return e.warn(l("maps.sending",{name:t.upload.name}));t.errors=[];let r="";for(let o of n){let i=[o.name,o.size,o.lastModified].join(),a=t.unanswered.get(i)??H();t.unanswered.set(i,a);try{if(o.size>it*2**20)throw new Error(l("adventure.too_large",{name:o.name,most:it}));let d=await Pt(e,o,a);if(!d)break;t.unanswered.delete(i),r=d.map}catch(d){t.errors.push(`${o.name} — ${D(d)}`)}}t.upload=void 0,e.changed(),t.errors.length?setTimeout(()=>document.querySelector(".new-maps")?.scrollIntoView({block:"nearest"})):r&&(await ke.load())?.prepare(e,r)}function Ft(e){async function n(r){r.preventDefault();let{title:o,columns:i,rows:a,grid:d,fog:s}=Object.fromEntries(new FormData(r.target)),c=Object.keys(e.view.maps??{});await P(e,"add_blank_map",{title:o,columns:Number(i),rows:Number(a),grid:d,fog:!!s})&&(de(e).isBlankOpen=!1,Se(e,Object.keys(e.view.maps).find(f=>!c.includes(f))??""))}let t=(r,o)=>u`<label class="field"><span>${l(`field.${r}`)}</span><input type="number" name=${r} required min="1" max="200" value=${o} /></label>`;return u`
    <form class="card" @submit=${n}>
      <label class="field"><span>${l("field.title")}</span><input dir="auto" name="title" required maxlength="200" autocomplete="off" value=${l("maps.blank")} /></label>
      <div class="subform">${t("columns",30)} ${t("rows",20)}</div>
      <label class="field"><span>${l("field.grid")}</span><select name="grid">${["square","hex_rows","hex_columns","none"].map(r=>u`<option value=${r}>${B(r)}</option>`)}</select></label>
      <label class="tick"><input type="checkbox" name="fog" /> ${l("field.fog")}</label>
      <button class="primary">${l("maps.create")}</button>
    </form>
  `}function at(e){let n=de(e),{upload:t,errors:r,isBlankOpen:o}=n;return u`
    <section class="new-maps" ?data-delays-reload=${t}>
      <div class="row">
        <label class="button file"><input type="file" multiple ?disabled=${t} @change=${({target:a})=>(Oe(e,[...a.files??[]]),a.value="")} /><span>${l("command.add_map")}</span></label>
        <button aria-expanded=${o} @click=${()=>(n.isBlankOpen=!o,e.changed())}>${l("maps.blank")}</button>
      </div>
      ${o?Ft(e):u`<small>${l("maps.hint")}</small>`} ${r.map(V)}
      ${t&&u`<label class="field"><span>${l(t.share===void 0?"maps.reading":"maps.sending",{name:t.name})}</span><progress value=${t.share??oe}></progress></label>
        ${b(t.share!==void 0,()=>u`<button class="quiet" @click=${()=>t.request.abort()}>${l("maps.stop")}</button>`)}`}
    </section>
  `}Y({"adventure.import":["Importer une aventure","Import an adventure"],"adventure.export":["Exporter le classeur","Export the binder"],"adventure.hint":["Un zip de notes en Markdown, tel un dossier d’Obsidian, ou des fichiers .md. Vous pouvez les déposer ici. Rien n’est montré aux joueuses.","A zip of Markdown notes, such as an Obsidian folder, or .md files. You can drop them here. Players are shown nothing."],"adventure.busy":["Import de « {name} »… Comptez une seconde par image.","Importing “{name}”… Allow a second for each picture."],"adventure.added":["« {name} » : pages ajoutées, {added}.","“{name}”: entries added, {added}."],"adventure.known":["Déjà dans le classeur : {count}.","Already in the binder: {count}."],"adventure.namesakes":["Ajoutées à côté d’une autre page du même nom : {count}.","Added beside a different entry of the same name: {count}."],"adventure.left_out":["Fichiers laissés de côté (ni note, ni image lisible citée par une note)","Files left out (neither a note, nor a readable picture that a note embeds)"],"adventure.folder":["« {name} » est un dossier : compressez-le d’abord en zip.","“{name}” is a folder: compress it to a zip first."],"adventure.too_large":["« {name} » est trop gros : {most} Mio au plus.","“{name}” is too large: {most} MiB at most."]});var lt=500,dt=T(()=>({busy:"",reports:[]})),Nt=(e,{entries:n,added:t,namesakes:r,left_out:o})=>u`
  <p>
    ${l("adventure.added",{name:e,added:t})} ${b(n>t,()=>l("adventure.known",{count:n-t}))}
    ${b(r,()=>l("adventure.namesakes",{count:r}))}
  </p>
  ${b(o.length,()=>u`<details><summary>${l("adventure.left_out")}</summary><ul>${o.map(i=>u`<li>${i}</li>`)}</ul></details>`)}
`;async function ct(e,n){let t=dt(e);if(t.busy)return e.warn(l("adventure.busy",{name:t.busy}));t.reports=[],e.warn("");let r=()=>(e.changed(),setTimeout(()=>document.querySelector(".adventures")?.scrollIntoView({block:"nearest"})));for(let o of n){let{name:i}=o;t.busy=i,r();try{if(o.size>lt*2**20)throw new Error(l("adventure.too_large",{name:i,most:lt}));t.reports.push(Nt(i,await Ve(`adventures?${new URLSearchParams({name:i})}`,{bearer:e.admission.token,body:o})))}catch(a){t.reports.push(u`<p class="error">${i} — ${D(a)}</p>`)}}t.busy="",r()}function ut(e,{dataTransfer:n,target:t}){let r=[...n?.files??[]].filter(({name:i})=>!/\.tablee$/i.test(i));if(e.me?.role!=="gm"||!r.length||t.closest(".editor, input"))return;let o=[...n?.items??[]].map(i=>i.webkitGetAsEntry()).find(i=>i?.isDirectory);return o?e.warn(l("adventure.folder",{name:o.name})):r.every(st)?Oe(e,r):ct(e,r)}function pt(e){let{busy:n,reports:t}=dt(e),r=({target:i})=>(ct(e,[...i.files??[]]),i.value="");async function o(){try{tt(`${e.view.table.name}.zip`,await(await Ue("adventures",{bearer:e.admission.token})).blob())}catch(i){e.warn(D(i))}}return u`
    <section class="adventures" ?data-delays-reload=${n}>
      <div class="row">
        <label class="button file"><input type="file" multiple ?disabled=${n} @change=${r} /><span>${l("adventure.import")}</span></label>
        <button @click=${o}>${l("adventure.export")}</button>
      </div>
      <small>${l("adventure.hint")}</small>
      <div role="status">${t} ${b(n,()=>u`<p class="waiting">${l("adventure.busy",{name:n})}</p>`)}</div>
    </section>
  `}function Rt(e,n){let t={buffer1index:-1,buffer2index:-1,chain:null},r=Math.min(e.length,n.length);for(let h=0;h<r&&e[h]===n[h];h++)t={buffer1index:h,buffer2index:h,chain:t};let o=t.buffer1index+1,i=16,a=new Map,d=[];for(let h=o;h<n.length;h++){let $=n[h],y=a.get($);y?(y.push(h),y.length===i+1&&d.push(y)):a.set($,[h])}let s=new Uint8Array(n.length),c=new Int32Array(n.length).fill(-1),f=new Map,m=0;for(let h of d){f.set(h,m);for(let $=0;$<h.length;$++)c[h[$]]=m+$;m+=h.length}let p=1;for(;p<m;)p<<=1;let g=new Int32Array(2*p);g.fill(1,p,p+m);for(let h=p-1;h>0;h--)g[h]=g[2*h]+g[2*h+1];function _(h){if(h>=m)return-1;let $=h+p;for(;g[$]===0;){for(;$&1;)$>>=1;if($===0)return-1;$++}for(;$<p;)$=g[2*$]?2*$:2*$+1;return $-p}function v(h,$){s[h]=$?1:0;let y=c[h];if(y<0)return;let z=$?-1:1;for(let E=y+p;E>0;E>>=1)g[E]+=z}function w(h,$){let y=x[h];y!==$&&(y&&v(y.buffer2index,!1),v($.buffer2index,!0),x[h]=$)}let x=[t];for(let h=o;h<e.length;h++){let $=e[h],y=a.get($);if(!y)continue;let z=y.length>i?f.get(y):-1,E=0,M=x[0],Q=0;for(;;){let Bt=x[E].buffer2index,S=Q,F=y.length;for(;S<F;){let C=S+F>>>1;y[C]<=Bt?S=C+1:F=C}if(z<0){for(;S<y.length&&s[y[S]];)S++;if(S===y.length)break;Q=S}else{let C=_(z+S);if(C===-1||C>=z+y.length)break;Q=C-z}let Be=y[Q];for(S=E+1,F=x.length;S<F;){let C=S+F>>>1;x[C].buffer2index<Be?S=C+1:F=C}let De=S-1,Dt={buffer1index:h,buffer2index:Be,chain:x[De]};if(w(E,M),E=De+1,M=Dt,E===x.length)break;Q++}w(E,M)}return x[x.length-1]}function ft(e,n){let t=Rt(e,n),r=[],o=e.length,i=n.length;for(let a=t;a!==null;a=a.chain){let d=o-a.buffer1index-1,s=i-a.buffer2index-1;o=a.buffer1index,i=a.buffer2index,(d||s)&&r.push({buffer1:[o+1,d],buffer1Content:e.slice(o+1,o+1+d),buffer2:[i+1,s],buffer2Content:n.slice(i+1,i+1+s)})}return r.reverse(),r}function Ht(e,n,t){let r=[];function o(c,f){r.push({ab:f,oStart:c.buffer1[0],oLength:c.buffer1[1],abStart:c.buffer2[0],abLength:c.buffer2[1]})}ft(n,e).forEach(c=>o(c,"a")),ft(n,t).forEach(c=>o(c,"b")),r.sort((c,f)=>c.oStart-f.oStart);let i=[],a=0;function d(c){c>a&&(i.push({stable:!0,buffer:"o",bufferStart:a,bufferLength:c-a,bufferContent:n.slice(a,c)}),a=c)}let s=0;for(;s<r.length;){let c=r[s++],f=c.oStart,m=c.oStart+c.oLength,p=[c];for(d(f);s<r.length;){let g=r[s],_=g.oStart;if(_>m)break;m=Math.max(m,_+g.oLength),p.push(g),s++}if(p.length===1){if(c.abLength>0){let g=c.ab==="a"?e:t;i.push({stable:!0,buffer:c.ab,bufferStart:c.abStart,bufferLength:c.abLength,bufferContent:g.slice(c.abStart,c.abStart+c.abLength)})}}else{let g={a:[e.length,-1,n.length,-1],b:[t.length,-1,n.length,-1]};for(let h of p){let $=h.oStart,y=$+h.oLength,z=h.abStart,E=z+h.abLength,M=g[h.ab];M[0]=Math.min(z,M[0]),M[1]=Math.max(E,M[1]),M[2]=Math.min($,M[2]),M[3]=Math.max(y,M[3])}let _=g.a[0]+(f-g.a[2]),v=g.a[1]+(m-g.a[3]),w=g.b[0]+(f-g.b[2]),x=g.b[1]+(m-g.b[3]);i.push({stable:!1,aStart:_,aLength:v-_,aContent:e.slice(_,v),oStart:f,oLength:m-f,oContent:n.slice(f,m),bStart:w,bLength:x-w,bContent:t.slice(w,x)})}a=m}return d(n.length),i}function mt(e,n){for(let t of n)e.push(t)}function Ee(e,n){return typeof e=="string"?e.split(n):e}function ht(e,n,t,r){let i={...{excludeFalseConflicts:!0,stringSeparator:/\s+/},...r},a=Ht(Ee(e,i.stringSeparator),Ee(n,i.stringSeparator),Ee(t,i.stringSeparator)),d=[],s=[];function c(){s.length&&d.push({ok:s}),s=[]}function f(m,p){if(m.length!==p.length)return!1;for(let g=0;g<m.length;g++)if(m[g]!==p[g])return!1;return!0}return a.forEach(m=>{m.stable?mt(s,m.bufferContent):i.excludeFalseConflicts&&f(m.aContent,m.bContent)?mt(s,m.aContent):(c(),d.push({conflict:{a:m.aContent,aIndex:m.aStart,o:m.oContent,oIndex:m.oStart,b:m.bContent,bIndex:m.bStart}}))}),c(),d}var te="entry ",Wt={kind:"note",title:"",folder:"",text:"",pictures:{},play:[]},W=(e,n)=>e.drafts.get(te+n)?.values,gt=e=>e.drafts.all().flatMap(([n])=>n.startsWith(te)?[n.slice(te.length)]:[]);function I(e,n,t){e.drafts.put(te+n,{values:{...Wt,...W(e,n),sent:void 0,...t}}),e.changed()}function Me(e,n){e.drafts.clear(te+n),k(e,L(e))}function Ce(e,n){let t=`new-${H()}`;I(e,t,n),O(e,t)}var ne=({kind:e,title:n,text:t,pictures:r,play:o})=>({kind:e,title:n,text:t,pictures:r,play:o}),Le=e=>({...ne(e),folder:e.folder,base:{revision:e.revision,folder:e.folder}}),bt=e=>e.join(`
`).split("%%").length%2===0,Ut=({a:e,b:n})=>[...n,...bt(n)&&bt(e)?["%%"]:[],...e];function $t(e,n,t){let[r,o,i]=[e,n,t].map(({text:s})=>s.split(`
`)),a=ht(r,o,i).flatMap(({ok:s,conflict:c})=>c?Ut(c):s??[]),d=["kind","title","play"].filter(s=>JSON.stringify(e[s])!==JSON.stringify(n[s]));return{...Le(t),...Object.fromEntries(d.map(s=>[s,e[s]])),folder:e.folder===e.base?.folder?t.folder:e.folder,text:a.join(`
`),pictures:{...t.pictures,...e.pictures}}}function vt(e){let{title:n,text:t}=e.drafts.of("write_handout"),r=Object.values(e.drafts.of("notes")).map(o=>({title:l("term.note"),text:o?.text,own:!0}));for(let o of[...r,{kind:"handout",title:n??"",text:t}])o.text&&I(e,`new-${H()}`,o);for(let o of["notes","write_handout"])e.drafts.get(o)&&e.drafts.clear(o)}var Gt="add_clock",ce=e=>Re(`command.${e}`)??e,ue=({preparable:e},n)=>e.find(t=>t.command===n)?.fields,yt=(e,n)=>n.map(({command:t,args:r})=>{let o=ue(e,t);return{command:t,args:o?Xe(o,r):r}});function Ae(e,{play:n,title:t},r){let o=ue(e,r)?.find(({name:i})=>i==="name"||i==="title");return[...n,{command:r,args:o?{[o.name]:t.slice(0,o.max_length)}:{}}]}function wt(e,n,t){let{play:r,kind:o}=n;function i(s,c){let[{command:f,args:m},p]=[s,ce(s.command)],g=ue(e,f),_=(w,x)=>t(r.map(h=>h===s?{command:f,args:{...m,[w]:x}}:h)),v=()=>t([...r.slice(0,c-1),s,r[c-1],...r.slice(c+1)]);return u`
      <div class="card held" role="group" aria-label=${p}>
        <div class="row">
          <b>${p}</b>
          ${b(c,()=>u`<button type="button" class="icon-button" aria-label=${l("page.move_up",{name:p})} @click=${v}>↑</button>`)}
          <button type="button" class="quiet" @click=${()=>t(r.filter(w=>w!==s))}>${l("page.remove_row")}</button>
        </div>
        ${g?u`<div class="subform">${Qe(f,g,m,_,{compact:!0})}</div>`:u`<p class="caution">${l("refusal.not_preparable",{command:f})}</p>`}
      </div>
    `}let a=s=>t(Ae(e,n,s)),d=({target:s})=>(a(s.value),s.value="");return u`
    <fieldset class="field prepared">
      <legend>${l("field.play")} <small>${l("binder.about_play")}</small></legend>
      ${r.map(i)}
      <div class="row">
        ${e.preparable.filter(({kinds:s})=>s.includes(o)).map(({command:s})=>u`<button type="button" @click=${()=>a(s)}>+ ${ce(s)}</button>`)}
        <select aria-label=${l("binder.prepare")} @change=${d}>
          <option value="">${l("binder.prepare")}</option>
          ${e.preparable.map(({command:s})=>u`<option value=${s}>${ce(s)}</option>`)}
        </select>
      </div>
    </fieldset>
  `}function Vt(e,n,t){let r=e.view.counters.findLast(({id:f,name:m})=>m===t.args.name&&e.view.segments?.[f]),{name:o,value:i=0,segments:a=6}=r?{...r,segments:e.view.segments[r.id]}:t.args,d=f=>f>=0&&f<=Math.max(a,i-1);async function s(f){let m=e.view.offers.find(({command:g,args:_})=>g==="set_counter"&&_.counter===r?.id),p=(m?rt(e,m):i)+f;if(d(p)){if(m)return e.warn((await e.send(m,{value:p}))?.message??"");L(e).busy||J(e,n,{play:n.play.map(g=>g===t?{...t,args:{...t.args,value:p}}:g)})}}let c=(f,m,p)=>u`<button class="icon-button" data-repeats aria-label=${l(p,{name:o})} ?disabled=${!d(i+f)} @click=${()=>s(f)}>${m}</button>`;return u`
    <div class="row clock">${c(-1,"−","page.count_down")} ${He(o,i,a)} ${c(1,"+","page.count_up")}</div>
    <small>${l(r?"binder.clock_public":"binder.clock_secret")}</small>
  `}function kt(e,n,t,r){function o(i){if(i.command===Gt&&r)return u`<li>${Vt(e,t,i)}</li>`;let d=(ue(n,i.command)??[]).filter(({name:s})=>["name","title","about","camp"].includes(s)).map(s=>Je(s,i.args[s.name])).filter(Boolean);return u`<li><small>${ce(i.command)}</small> ${i.args.count>1?`${i.args.count} × `:""}${d.join(", ")}</li>`}return b(t.play.length,()=>u`<div class="summary"><span class="eyebrow">${l("field.play")}</span><ul>${t.play.map(o)}</ul></div>`)}var Kt={note:"physical",place:"flag",character:"sheets",scene:"chronicle",encounter:"sword",handout:"archives",clock:"hourglass",table:"play",map:"picture"},_t=e=>A(Kt[e]??e),X=e=>e.normalize("NFD").replace(new RegExp("\\p{M}","gu"),"").toLowerCase().replaceAll("’","'").replaceAll("œ","oe"),xt=(e,n)=>Object.hasOwn(e,n)?e[n]:void 0;function j(e,{title:n,text:t,pictures:r,links:o={}}){function i(d,s){let c=xt(o,d);return c?u`<a href="#" @click=${f=>(f.preventDefault(),O(e,c))}>${s}</a>`:s}function a(d,s){let[c,f]=[xt(r,d),/^[\dx]*$/.test(s)?n:s];if(!c)return i(d,d);let m=()=>$e(()=>({title:n,content:We(ve(e,c),f)})),p=ve(e,c);return u`<button type="button" class="picture" title=${l("pictures.zoom")} @click=${m}>${p?u`<img src=${p} alt=${f} />`:l("page.loading")}</button>`}return ot(t,{link:i,picture:a})}function Yt(e,{title:n,text:t,picture:r,pictures:o={picture:r}}){$e(()=>({title:n,content:j(e,{title:n,text:r?`![[picture]]

${t}`:t,pictures:o})}))}function re(e,n,t){let r=()=>k(e,n,{asOf:void 0,error:""}),o=n.error?u`${V(n.error)}<button @click=${r}>${l("page.retry")}</button>`:"";return u`${o}${n.value?t(n.value):n.error?"":u`<p class="waiting" role="status">${l("page.loading")}</p>`}`}var pe=120,St="bin",{compare:Ot}=new Intl.Collator(K,{numeric:!0}),U=T(()=>({filter:"",kind:"",most:pe,menu:"",folds:void 0,dragged:void 0})),Et=e=>U(e).folds??=new Map(ie(`folders ${e.key}`)??[]),Te=new WeakMap;function fe(e,n,t=""){Te.has(e)||Te.set(e,[...e.entries].sort((i,a)=>Ot(i.title,a.title)).map(i=>[i,X(`${i.title} ${i.folder}`)]));let r=X(n).split(/\s+/),o=i=>t===St?i.removed:!i.removed&&(!t||i.kind===t);return(Te.get(e)??[]).filter(([i,a])=>o(i)&&r.every(d=>a.includes(d))).map(([i])=>i)}function Jt(e,n){let t=(i,a)=>({path:i,name:a,folders:new Map,rows:[],count:0}),r=t("","");for(let i of e){let a=r;for(let d of i.folder?i.folder.split("/"):[]){let s=a.folders.get(d)??t(a.path?`${a.path}/${d}`:d,d);a.folders.set(d,s),(a=s).count++}a.rows.push(i)}let o=(i,a)=>[...[...i.folders.values()].sort((d,s)=>Ot(d.name,s.name)).flatMap(d=>[{depth:a,folder:d},...n(d.path)?o(d,a+1):[]]),...i.rows.map(d=>({depth:a,row:d}))];return o(r,0)}var Mt=(e,n)=>t=>{let{dragged:r}=U(e);!r||r.folder===n||(t.preventDefault(),t.type==="drop"&&J(e,r,{folder:n}))};function Xt(e,n,t){let[{id:r,title:o},i,{busy:a,played:d}]=[n,U(e),L(e)],s=(f,m)=>u`<small title=${m}>${A(f)}<span class="sr-only">${m}</span></small>`,c=Mt(e,n.folder);return u`
    <li data-depth=${Math.min(t,4)} @dragover=${c} @drop=${c}>
      <button class="entry" data-id=${r} aria-current=${r===q(e)?"page":oe} @click=${()=>O(e,r)}>
        ${_t(n.kind)}
        <span draggable=${!!(n.writable&&!n.removed)} @dragstart=${f=>(i.dragged=n,f.dataTransfer?.setData("text/x-entry",r))} @dragend=${()=>i.dragged=void 0}>${o}</span>
        ${b(n.own,()=>s("lock",l("binder.own")))} ${b(n.writable&&(n.everyone||n.to),()=>s("eye",l("binder.shown")))}
        ${b(!n.writable&&!ye(e).includes(r),()=>u`<span class="tag">${l("binder.unread")}</span>`)}
      </button>
      ${b((n.playable||n.kind==="map")&&!n.removed&&R(e,"play_entry"),()=>u`<button class="icon-button play" aria-label=${l("binder.play",{title:o})} title=${l("command.play_entry")} aria-busy=${a===r} @click=${()=>ee(e,r)}>${A(d===r?"proven":"start")}</button>`)}
    </li>
  `}function Qt(e,{path:n,count:t}){let r=async(i,a)=>await P(e,i,{folder:n,...a})&&k(e,U(e),{menu:""});return u`
    <form class="card" @submit=${i=>(i.preventDefault(),r("move_folder",{into:new FormData(i.target).get("into")}))}>
      <button type="button" @click=${()=>Ce(e,{folder:n})}>${l("binder.new_here")}</button>
      <label class="field"><span>${l("command.move_folder")}</span><input dir="auto" name="into" autocomplete="off" value=${n} /></label>
      <div class="row">
        <button>${l("binder.save")}</button>
        <button type="button" class="quiet" @click=${()=>ae(l("binder.confirm_folder",{path:n,count:t}))&&r("remove_folder",{})}>${l("command.remove_folder")}</button>
      </div>
    </form>
  `}function Zt(e,n,t,r){let[{path:o,name:i,count:a},d]=[n,U(e)],s=()=>(se(`folders ${e.key}`,[...Et(e).set(o,!r)]),k(e,d)),c=Mt(e,o),f=()=>u`
    <button class="icon-button" aria-label=${l("binder.folder_menu",{name:i})} aria-expanded=${d.menu===o} @click=${()=>k(e,d,{menu:d.menu===o?"":o})}>⋯</button>
    ${b(d.menu===o,()=>Qt(e,n))}
  `;return u`
    <li data-depth=${Math.min(t,4)} @dragover=${c} @drop=${c}>
      <button class="folder" aria-expanded=${r} @click=${s}>${A("down")} <span>${i}</span> <small>${a}</small></button>
      ${b(!d.filter&&!d.kind,f)}
    </li>
  `}function en(e,n){let t=U(e),[r,o]=[fe(n,t.filter,t.kind),!!(t.filter.trim()||t.kind)],i=s=>o||(Et(e).get(s)??r.length<=pe),a=Jt(r,i);if(!a.length)return u`<p class="waiting">${l(o?"binder.no_match":e.me?.role==="gm"?"binder.empty_gm":"binder.empty")}</p>`;let d=({depth:s,folder:c,row:f})=>c?Zt(e,c,s,i(c.path)):f&&Xt(e,f,s);return u`
    <ul class="entries">${Fe(a.slice(0,t.most),({folder:s,row:c})=>c?.id??`/${s?.path}`,d)}</ul>
    ${b(a.length>t.most,()=>u`<button @click=${()=>k(e,t,{most:t.most+pe})}>${l("binder.more",{count:a.length-t.most})}</button>`)}
  `}function Ct(e,n){let t=U(e),r=!!R(e,"write_entry"),o=[["",l("binder.all_kinds")],...[...n.kinds,"map"].map(s=>[s,B(s)]),...r?[[St,l("binder.bin")]]:[]],i=s=>c=>k(e,t,{[s]:c.target.value,most:pe}),a=s=>s.key==="Enter"&&document.querySelector(".entries .entry")?.click(),d=s=>u`<button class="quiet unsaved" @click=${()=>O(e,s)}>${l("binder.unsaved",{title:W(e,s)?.title||"…"})}</button>`;return u`
    <div class="finder">
      <input type="search" dir="auto" aria-label=${l("binder.filter")} placeholder=${l("binder.filter")} .value=${N(t.filter)} @input=${i("filter")} @keydown=${a} />
      <select aria-label=${l("field.write_entry.kind")} @change=${i("kind")}>
        ${o.map(([s,c])=>u`<option value=${s} .selected=${s===t.kind}>${c}</option>`)}
      </select>
      ${b(r,()=>u`<button class="primary" aria-label=${l("binder.new")} title=${l("binder.new")} @click=${()=>Ce(e,{kind:n.kinds.includes(t.kind)?t.kind:"note"})}>+</button>`)}
    </div>
    ${gt(e).filter(s=>s!==q(e)).map(d)}
    ${Pe([n,L(e).version,q(e),ye(e)],()=>en(e,n))}
  `}var tn=6,nn=/\[\[([^[\]|\n]*)$/,zt={isSaving:!1,isPreview:!1,isChanged:!1,error:"",notice:"",suggested:[],chosen:0},Ie=T(()=>({id:"",...zt})),he=()=>document.querySelector(".binder textarea.text");function me(e,n="",t=0){let r=he();if(!r)return;let{selectionStart:o,selectionEnd:i}=r,a=r.value.slice(o,i);r.setRangeText(e+a+n,o-t,i),r.focus(),r.setSelectionRange(o-t+e.length,o-t+e.length+a.length),r.dispatchEvent(new Event("input",{bubbles:!0}))}function qe(){let e=he();return e&&nn.exec(e.value.slice(Math.max(0,e.selectionStart-200),e.selectionStart))}function Lt({entries:e},{id:n,title:t,folder:r}){let[o,i]=[he(),qe()];if(!o||!i)return;o.value.startsWith("]]",o.selectionStart)&&o.setRangeText("",o.selectionStart,o.selectionStart+2);let a=e.some(s=>s.title===t&&s.id!==n),d=/[[\]|]|%%/.test(t)?n:a&&r?`${r}/${t}`:t;me(`[[${d}]]`,"",i[0].length)}async function At(e,n,t,r){let{seq:o}=await Ke(e,"add_entry_picture",{own:r},t),[i,a]=[W(e,n),`${o}-${t.name.replace(/[[\]|#%]/g,"").trim().slice(-80)}`];if(!i)return;let d=q(e)===n&&he()?.offsetParent;I(e,n,{pictures:{...i.pictures,[a]:o},text:d?i.text:`${i.text}
![[${a}]]`}),d&&me(`![[${a}]]
`)}async function Tt(e,n,t,r){let[o,{base:i,folder:a,own:d,sent:s=H()}]=[Ie(e),r];if(o.isSaving)return;I(e,t,{sent:s}),k(e,o,{isSaving:!0,error:"",notice:""});let c=i?{entry:t,revision:i.revision}:{own:d};try{let f={...ne(r),play:yt(n,r.play),folder:a===i?.folder?void 0:a},{entry:m}=await Z(e,"",{id:s,...c,...f});for(let p of["",`/${m}`])L(e).answers.set(p,{value:await Z(e,p)});Me(e,t),q(e)===t&&e.panel==="binder"&&O(e,m)}catch(f){let[m,p]=i?await Promise.all([Z(e,`/${t}?revision=${i.revision}`),Z(e,`/${t}`)]).catch(()=>[]):[],g=p&&p.revision!==i?.revision;g&&I(e,t,$t(r,m,p)),Object.assign(o,g?{notice:l("binder.merged"),isChanged:!0}:{error:D(f)})}k(e,o,{isSaving:!1})}function rn(e,n,t,r,o,i){let a=Ie(e),{suggested:d,chosen:s,isPreview:c}=a;function f({target:v}){let w=qe()?.[1],x=$=>+!X($.title).startsWith(X(w??"")),h=w===void 0?[]:fe(n,w).filter($=>$.id!==t&&(o||!$.own));Object.assign(a,{suggested:h.sort(($,y)=>x($)-x(y)).slice(0,tn),chosen:0}),i({text:v.value})}function m(v){let w={ArrowDown:1,ArrowUp:d.length-1}[v.key];!d.length||!qe()||!(w!==void 0||["Enter","Escape"].includes(v.key))||(v.preventDefault(),v.key==="Enter"?Lt(n,d[s]):k(e,a,w===void 0?{suggested:[]}:{chosen:(s+w)%d.length}))}function p(v){let w=v.clipboardData??v.dataTransfer;if(!(!w?.files.length||v.type==="paste"&&w.types.includes("text/plain"))){v.preventDefault(),v.stopPropagation();for(let x of w.files)At(e,t,x,o).catch(h=>e.warn(D(h)))}}let g=()=>d.map((v,w)=>u`<button type="button" aria-pressed=${w===s} title=${v.folder} @click=${()=>Lt(n,v)}>${v.title}</button>`),_=()=>u`
    <button type="button" ?disabled=${c} @click=${()=>me("[[","]]")}>${l("binder.link")}</button>
    ${b(!o,()=>u`<button type="button" ?disabled=${c} title=${l("binder.about_secret")} @click=${()=>me("%%","%%")}>${l("binder.secret")}</button>`)}
    ${Ye(e,{key:`entry ${t}`,label:l("field.picture"),accept:"image/*"},v=>At(e,t,v,o))}
    <button type="button" aria-pressed=${c} @click=${()=>k(e,a,{isPreview:!c})}>${l("binder.preview")}</button>
  `;return u`
    <div class="field">
      <div class="text-tools">${d.length?g():_()}</div>
      <textarea class="text" dir="auto" rows="10" ?hidden=${c} aria-label=${l("field.text")} placeholder=${l(r.kind==="table"?"binder.hint_table":o?"binder.hint_own":"binder.hint")} .value=${N(r.text)} @input=${f} @keydown=${m} @paste=${p} @drop=${p} @click=${()=>k(e,a,{suggested:[]})}></textarea>
      ${b(c,()=>j(e,r))}
    </div>
  `}var ze=new WeakMap;function qt(e,n,t,r,o){let i=Ie(e);i.id!==t&&Object.assign(i,zt,{id:t}),ze.has(n)||ze.set(n,[...new Set(fe(n,"").map(({folder:p})=>p))].sort().map(p=>u`<option value=${p}></option>`));let a=e.me?.role==="gm",d=!!(!a||r.own||o?.own),s=p=>(i.isChanged=!0,I(e,t,p)),c=({target:{value:p}})=>s({kind:p,play:p==="clock"&&a&&!r.play.length?Ae(n,r,"add_clock"):r.play});function f(){(i.isChanged||!o&&r.text)&&!ae(l("binder.confirm_cancel"))||(i.id="",Me(e,t),o||O(e,""))}return u`
    <form class="editor" @submit=${p=>(p.preventDefault(),Tt(e,n,t,r))} @keydown=${p=>(p.ctrlKey||p.metaKey)&&["s","Enter"].includes(p.key)&&(p.preventDefault(),p.currentTarget.reportValidity()&&Tt(e,n,t,r))}>
      <fieldset ?disabled=${i.isSaving}>
        <label class="field"><span>${l("field.title")}</span><input dir="auto" required autocomplete="off" .value=${N(r.title)} @input=${p=>s({title:p.target.value})} /></label>
        <div class="subform">
          <label class="field"><span>${l("field.folder")}</span><input dir="auto" list="binder-folders" autocomplete="off" placeholder=${l("binder.folder_example")} .value=${N(r.folder)} @input=${p=>s({folder:p.target.value})} /></label>
          <label class="field"><span>${l("field.write_entry.kind")}</span><select @change=${c}>${(r.kind==="map"?[r.kind]:n.kinds).map(p=>u`<option value=${p} .selected=${N(p===r.kind)}>${B(p)}</option>`)}</select></label>
          <datalist id="binder-folders">${ze.get(n)}</datalist>
        </div>
        ${rn(e,n,t,r,d,s)} ${b(a,()=>wt(n,r,p=>s({play:p})))}
        ${b(a&&!r.base,()=>le(l("binder.from_other_gms"),d,p=>s({own:p})))}
        <div class="saving">
          ${V(i.error)} ${b(i.notice,()=>u`<p class="caution" role="alert">${i.notice}</p>`)}
          ${b(o?.everyone||o?.to,()=>u`<small>${l("binder.readers_follow")}</small>`)}
          <div class="row"><button class="primary">${l("binder.save")}</button><button type="button" class="quiet" @click=${f}>${l("binder.cancel")}</button></div>
        </div>
      </fieldset>
    </form>
  `}var on=1e3;function sn(e,{title:n}){let t=e.entries.findLast(({type:o,by:i})=>o==="table_rolled"&&i===e.me?.id),r=t&&e.entries.find(({type:o,step:i})=>o==="table_rolled"&&i===t.step);return!t||r?.data?.title!==n||e.struck.has(t.seq)?"":u`<p class="card result" role="status">${t===r?nt(e,t):u`<strong dir="auto">${t.data?.text}</strong>`}</p>`}function an(e,n){let t=R(e,"roll_table");if(!t)return"";let r=async o=>e.warn((await e.send(t,{entry:n.id,mode:o},{form:Ze(t)}))?.message??"");return u`
    <div class="row">
      <button class="primary" ?disabled=${we(e,t)} @click=${()=>r("public")}>${l("binder.roll",{die:n.table?.die})}</button>
      <button ?disabled=${we(e,t)} @click=${()=>r("gm")}>${l("binder.roll_in_secret")}</button>
    </div>
    ${sn(e,n)}
  `}function It(e,n,t){let{die:r,rows:o=[],problem:i}=n.table??{},a=({low:s,high:c,text:f})=>u`<tr><th scope="row">${s===c?s:`${s}–${c}`}</th><td>${j(e,{...n,text:f.replace(/^(\d+)([.)])/,"$1\\$2")})}</td></tr>`,d=o.length>0&&o.length<=on;return u`
    ${i?u`<p class="caution" role="alert">${i}</p>`:b(t,()=>an(e,n))}
    ${b(d,()=>u`<table class="random"><caption class="eyebrow">${r}</caption><tbody>${o.map(a)}</tbody></table>`)}
    ${d?u`<details class="folded"><summary>${l("binder.as_written")}</summary>${j(e,n)}</details>`:j(e,n)}
  `}var G={showing:void 0,history:!1,before:0,revision:0},be=T(()=>({id:"",...G}));function ln({entries:e},{id:n,text:t,links:r}){let o=t.split("%%").filter((s,c)=>c%2===0).join(""),i=[...o.matchAll(/(!?)\[\[([^[\]|\n]+)\]\]/g)].map(([,s,c])=>!s&&r[c.trim()]),a=Object.values(r),d=s=>i.includes(s.id)||a.includes(s.id)&&[`[${s.title}](`,`/${s.title}|${s.title}]]`].some(c=>o.includes(c));return e.filter(s=>s.id!==n&&!s.everyone&&d(s)).map(({title:s})=>s)}function dn(e,n,t,r){let o=be(e),i=e.view.table.seats.filter(({removed:c,role:f})=>!c&&f!=="gm"),a=i.map(({id:c})=>c).filter(c=>r.includes(c)),d=async c=>await P(e,"show_entry",{entry:t.id,...c})&&k(e,o,G),s=ln(n,t);return u`
    <div class="card" role="group" aria-label=${l("command.show_entry")}>
      ${b(s.length,()=>u`<p class="caution">${l("binder.masked",{titles:s.slice(0,8).join(", ")})}</p>`)}
      ${b(!t.everyone,()=>u`<button class=${a.length?"":"primary"} @click=${()=>d({everyone:!0})}>${l("binder.show_all")}</button>`)}
      <div class="row">${i.map(({id:c,name:f})=>le(f,a.includes(c),m=>k(e,o,{showing:m?[...a,c]:a.filter(p=>p!==c)})))}</div>
      <div class="row">
        ${b(i.length,()=>u`<button class=${a.length?"primary":""} ?disabled=${!a.length} @click=${()=>d({to:a})}>${l("binder.show_some")}</button>`)}
        ${b(t.everyone||t.to,()=>u`<button class="quiet" @click=${()=>d({})}>${l("binder.hide")}</button>`)}
      </div>
      <small>${l("binder.about_showing")}</small>
    </div>
  `}function cn(e,n){let t=be(e),r=({revision:a,at:d,by:s})=>u`
    <button aria-pressed=${a===(t.revision||n.revision)} @click=${()=>k(e,t,{revision:a===n.revision?0:a})}>
      ${new Date(d).toLocaleString(K,{dateStyle:"medium",timeStyle:"medium"})} · ${e.seatName(s)}
    </button>
  `,o=a=>u`<button class="quiet" @click=${()=>k(e,t,{before:a})}>${l("binder.earlier")}</button>`,i=xe(e,`/${n.id}/history${t.before?`?before=${t.before}`:""}`);return u`
    <div class="card history" role="group" aria-label=${l("binder.history")}>
      ${re(e,i,({versions:a,more:d})=>[a.map(r),b(d,()=>o(a.at(-1).revision))])}
    </div>
  `}function un(e,{own:n,removed:t,everyone:r,to:o}){return t?l("binder.in_bin"):n?l("binder.about_own"):r?l("binder.shown_to_all"):o?l("binder.shown_to",{names:o.map(i=>e.seatName(i)).join(", ")}):l("binder.not_shown")}function pn(e,n,t){let[r,{id:o}]=[be(e),n],i=async()=>await J(e,n,ne(t))&&k(e,r,G),a=async()=>await P(e,"remove_entry",{entry:o})&&O(e,""),d=()=>k(e,r,{...G,showing:r.showing?void 0:n.to??[]}),s=()=>u`
    ${b(n.kind==="map",()=>u`<button class="primary" @click=${()=>Se(e,o)}>${l("command.open_map")}</button><button @click=${()=>ee(e,o)}>${l("command.show_map")}</button>`)}
    ${b(n.playable&&n.kind!=="map"&&R(e,"play_entry"),()=>u`<button class="primary" @click=${()=>ee(e,o)}>${A(L(e).played===o?"proven":"start")} ${l("command.play_entry")}</button>`)}
    ${b(!n.own&&n.kind!=="map",()=>u`<button aria-expanded=${!!r.showing} @click=${d}>${l("command.show_entry")}</button>`)}
    <button @click=${()=>(Object.assign(r,G),I(e,o,Le(t)))}>${l("binder.edit")}</button>
  `;return u`
    <div class="row tools">
      ${n.removed||r.revision?u`<button class="primary" @click=${i}>${l(r.revision?"binder.restore_version":"binder.restore")}</button>`:s()}
    </div>
    <div class="row who">
      <small>${A(n.everyone||n.to?"eye":"lock")} ${un(e,n)}</small>
      <button class="quiet" aria-expanded=${r.history} @click=${()=>k(e,r,{...G,history:!r.history})}>${l("binder.history")}</button>
      ${b(!n.removed,()=>u`<button class="quiet" title=${l("command.remove_entry")} @click=${a}>${l("binder.remove")}</button>`)}
    </div>
  `}function jt(e,n,t){let r=be(e);r.id!==t.id&&Object.assign(r,G,{id:t.id});let o=xe(e,`/${t.id}${r.revision?`?revision=${r.revision}`:""}`),i=o.value;return u`
    <header>
      <span class="eyebrow">${[B(t.kind),t.folder.replaceAll("/"," › ")].filter(Boolean).join(" · ")}</span>
      <h2 dir="auto" tabindex="-1">${(i??t).title}</h2>
      ${b(!t.writable&&t.to,()=>u`<small class="audience">${A("lock")} ${l("binder.not_for_all")}</small>`)}
    </header>
    ${b(t.writable&&i,()=>i&&pn(e,t,i))} ${b(r.history,()=>cn(e,t))}
    ${i&&r.showing?dn(e,n,i,r.showing):""}
    ${re(e,o,a=>[a.table?It(e,a,!r.revision&&!t.removed):j(e,a),kt(e,n,a,!r.revision&&!t.removed)])}
    ${b(i&&["place","character"].includes(t.kind)&&!t.removed,()=>et(e,t.id))}
  `}Y({"binder.back":["← Toutes les pages","← All entries"],"binder.widen":["Pleine largeur","Full width"],"binder.narrow":["Revenir à la table","Back to the table"],"binder.choose":["Choisissez une page, ou écrivez-en une.","Choose an entry, or write one."],"binder.filter":["Filtrer les titres","Filter titles"],"binder.all_kinds":["Tout","All"],"binder.bin":["Corbeille","Bin"],"binder.new":["Nouvelle page","New entry"],"binder.new_here":["Nouvelle page dans ce dossier","New entry in this folder"],"binder.more":["Voir la suite ({count})","See the rest ({count})"],"binder.no_match":["Aucune page ne correspond.","No entry matches."],"binder.empty_gm":["Préparez ici lieux, personnages, scènes et rencontres, avec le bouton +. Les joueuses n’en voient rien tant que vous ne le montrez pas.","Prepare places, characters, scenes and encounters here, with the + button. Players see none of it until you show it."],"binder.empty":["Ici : ce que l’arbitre vous montre, et vos propres notes.","Here: what the GM shows you, and your own notes."],"binder.unsaved":["Brouillon : {title}","Draft: {title}"],"binder.unread":["nouveau","new"],"binder.own":["note personnelle","personal note"],"binder.shown":["montrée","shown"],"binder.play":["Jouer « {title} »","Play “{title}”"],"binder.folder_menu":["Actions du dossier {name}","Actions for the folder {name}"],"binder.confirm_folder":["Mettre « {path} » à la corbeille ? Pages : {count}.","Move “{path}” to the bin? Entries: {count}."],"binder.about_own":["Pour vous seulement. L’archive complète la contient.","For you alone. The full archive holds it."],"binder.not_shown":["Cachée aux joueuses","Hidden from the players"],"binder.shown_to":["Montrée à {names}","Shown to {names}"],"binder.shown_to_all":["Montrée à toute la table","Shown to the whole table"],"binder.not_for_all":["Montrée à vous, pas à toute la table","Shown to you, not to the whole table"],"binder.in_bin":["À la corbeille","In the bin"],"binder.show_all":["Montrer à toute la table","Show to the whole table"],"binder.show_some":["Montrer à ces personnes seulement","Show to these people only"],"binder.hide":["Cacher de nouveau","Hide it again"],"binder.about_showing":["Vos passages secrets, le dossier et ce qui est prêt à jouer restent pour vous.","Your secret passages, the folder and what is ready to play stay with you."],"binder.masked":["Qui n’a pas ces pages lira « … » à la place de leur titre : {titles}. Montrez-les, ou écrivez [[titre|vos mots]].","Whoever lacks these entries reads “…” in place of their titles: {titles}. Show them, or write [[title|your words]]."],"binder.remove":["Supprimer","Delete"],"binder.edit":["Modifier","Edit"],"binder.history":["Historique","History"],"binder.earlier":["Versions plus anciennes","Earlier versions"],"binder.restore":["Sortir de la corbeille","Take out of the bin"],"binder.restore_version":["Rétablir cette version","Restore this version"],"binder.folder_example":["Acte 1/Le moulin","Act 1/The mill"],"binder.link":["Lien","Link"],"binder.secret":["Secret","Secret"],"binder.about_secret":["Un passage que les joueuses ne recevront jamais","A passage that players will never be sent"],"binder.preview":["Aperçu","Preview"],"binder.hint":[`# Titre, **gras**, - liste
[[Autre page]] fait un lien.
%%Ceci reste pour vous.%%`,`# Heading, **bold**, - list
[[Another entry]] makes a link.
%%This stays with you.%%`],"binder.hint_table":[`Collez une table d’un livre ou d’un tableur :
d6
1-3 [[2d4]] loups
4-5 Un colporteur
6 [[Une autre table]]`,`Paste a table from a book or a spreadsheet:
d6
1-3 [[2d4]] wolves
4-5 A pedlar
6 [[Another table]]`],"binder.roll":["Tirer ({die})","Roll ({die})"],"binder.roll_in_secret":["En secret","In secret"],"binder.as_written":["Texte d’origine","As written"],"binder.hint_own":[`# Titre, **gras**, - liste
[[Autre page]] fait un lien.`,`# Heading, **bold**, - list
[[Another entry]] makes a link.`],"binder.about_play":["tout se joue d’un geste, dans l’ordre","one tap plays it all, in order"],"binder.prepare":["Préparer…","Prepare…"],"binder.from_other_gms":["Note personnelle, cachée aussi aux autres arbitres","A personal note, hidden from other GMs too"],"binder.readers_follow":["Cette page est montrée : ses lecteurs recevront la nouvelle version.","This entry is shown: its readers will get the new version."],"binder.merged":["Cette page a été modifiée ailleurs entre-temps. Les deux textes sont réunis ci-dessus : relisez, puis enregistrez.","This entry was changed elsewhere meanwhile. Both texts are joined above: read it over, then save."],"binder.save":["Enregistrer","Save"],"binder.cancel":["Annuler","Cancel"],"binder.confirm_cancel":["Abandonner ce brouillon ?","Discard this draft?"],"binder.clock_secret":["Elle avance en secret, jusqu’à ce que vous la jouiez.","It ticks in secret, until you play it."],"binder.clock_public":["Elle est sur la table, avec les compteurs.","It is on the table, with the counters."]});var ge=!!ie("wide binder"),je="";function fn(e){if(e===je)return;let n=e?".binder .page :is(h2, .editor input)":`.binder .entry[data-id="${je.split(" ")[0]}"]`;je=e,queueMicrotask(()=>document.querySelector(n)?.focus({preventScroll:!!e}))}function mn(e,n,t){let[r,o]=[W(e,t),n.entries.find(i=>i.id===t)];return fn(r?`${t} draft`:o?t:""),r?qt(e,n,t,r,o):o?jt(e,n,o):u`<p class="waiting">${l(t?_e(e).isLoading?"page.loading":"refusal.unknown_entry":"binder.choose")}</p>`}function uo(e){vt(e);let n=q(e),t=()=>(se("wide binder",ge=!ge),e.changed()),r=o=>u`
    <div class="list">${Ct(e,o)} ${b(e.me?.role==="gm",()=>[at(e),pt(e)])}</div>
    ${Ne(n,u`<article class="page">${mn(e,o,n)}</article>`)}
  `;return u`
    <div class="binder ${n?"open":""} ${ge?"wide":""}" @drop=${o=>ut(e,o)}>
      <div class="bar">
        ${b(n,()=>u`<button class="quiet back" @click=${()=>O(e,"")}>${l("binder.back")}</button>`)}
        <button class="quiet resize" @click=${t}>${l(ge?"binder.narrow":"binder.widen")}</button>
      </div>
      ${re(e,_e(e),r)}
    </div>
  `}export{uo as binderPanel,Yt as viewAsShown};
export const tableeStyle="#binder:has(>.binder){padding-block:0;overflow:hidden}#binder>.binder{flex:1;display:grid;grid-template:\"bar\" auto \"pane\" 1fr / 100%;min-height:0;margin-inline:-.75rem}.binder>.bar{grid-area:bar;display:flex}.binder>.bar button{min-height:40px;padding-block:0;font-size:.88rem}.binder .resize{display:none;margin-inline-start:auto}.binder>:is(.list,.page){grid-area:pane;position:relative;display:flex;flex-direction:column;gap:.6rem;padding:0 .75rem;overflow-y:auto}.binder>:is(.list,.page)>*{flex:none}.binder>:is(.list,.page:not(:has(.editor))){padding-bottom:.75rem}.binder.open>.list,.binder:not(.open)>.page{visibility:hidden}.finder{position:sticky;top:0;z-index:1;display:flex;gap:.3rem;padding-block:.5rem .2rem;background:var(--paper)}.finder input{flex:3}.finder select{flex:2;padding-inline:.3rem}.finder button{flex:none;width:44px;padding:0;font-size:1.4rem}.binder .new-maps{margin-top:auto}.binder :is(.new-maps,.adventures){display:grid;gap:.3rem;padding-top:.6rem;border-top:1px solid var(--line)}.unsaved{text-align:start}.entries li{display:flex;flex-wrap:wrap}.entries li>form{flex-basis:100%;margin-bottom:.4rem}.entries [data-depth=\"1\"]{padding-inline-start:1rem}.entries [data-depth=\"2\"]{padding-inline-start:2rem}.entries [data-depth=\"3\"]{padding-inline-start:2.8rem}.entries [data-depth=\"4\"]{padding-inline-start:3.4rem}.entries :is(.entry,.folder){position:relative;display:flex;flex:1;gap:.45rem;align-items:center;padding:.2rem .4rem;border:0;background:none;text-align:start;outline-offset:-3px}.entries :is(.entry,.folder)>.icon{color:var(--muted)}.entries :is(small,.tag){flex:none}.entry>[draggable]{flex:1}.entries .entry[aria-current]{background:var(--wash);font-weight:700}.entries .folder{font-weight:700}.folder[aria-expanded=false]>.icon{rotate:-90deg}.entries .play{color:var(--accent)}.entries .play[aria-busy=true]{opacity:.5}.binder .page h2{font-size:1.5rem;outline:none}.binder .tools>button{flex:1 1 auto}.binder .who{gap:0 .8rem;margin-top:-.4rem;border-bottom:1px solid var(--line)}.binder .who small{flex:1 1 7rem}.binder .who .quiet{min-height:36px;padding:0;font-size:.84rem}.binder .history{gap:.3rem;max-height:14rem;overflow-y:auto}.binder .markdown{font:1.05rem/1.5 var(--serif)}.markdown .picture{display:block;max-width:100%;padding:0;border:0;background:none;cursor:zoom-in}.markdown .picture img{display:block;max-height:60vh;border-radius:8px}.binder .summary{padding:.5rem .7rem;border-radius:10px;background:var(--wash)}.binder .clock{flex-wrap:nowrap}.binder .clock .pips{flex-wrap:wrap;white-space:normal}.binder .clock button{color:var(--accent);font-size:1.3rem}.text-tools{position:sticky;top:0;z-index:1;display:flex;gap:.25rem;padding-block:.2rem;overflow-x:auto;background:var(--paper)}.text-tools>*{flex:1 0 auto;justify-content:center;padding-inline:.5rem;font-size:.88rem;outline-offset:-3px}.editor .text{min-height:13rem;max-height:60vh;line-height:1.5}.editor .prepared{gap:.5rem}.prepared>.row>select{flex:1 1 10rem}.held{gap:.2rem;padding-block:.2rem .6rem}.held>.row>b{flex:1}.held>.subform>:is(fieldset,.tick,small,.field:has(textarea),.field:has(>input[dir])){flex-basis:100%}.editor .saving{position:sticky;bottom:0;z-index:1;display:grid;gap:.3rem;padding-block:.4rem;border-top:1px solid var(--line);background:var(--paper)}.saving .primary{flex:1}@media(min-width:1000px){.binder .resize{display:block}.table:has(.binder.open){grid-template-columns:1fr 1fr 1.4fr}.table:has(.binder.wide) :is(#play,#chronicle,#map){display:none}#binder:has(>.wide){grid-column:1 / -1}#binder>.binder.wide{grid-template:\"list bar\" auto \"list pane\" 1fr / 22rem 1fr}.binder.wide>.list{grid-area:list;border-inline-end:1px solid var(--line);visibility:visible}.binder.wide>.page{padding-inline:max(1.5rem,50% - 24rem);visibility:visible}.binder.wide .back{display:none}@media(hover:hover){.entries button{min-height:34px}}}.binder table.random{width:100%;border-collapse:collapse}.binder table.random caption{text-align:start;text-transform:none}.binder table.random :is(th,td){padding:.3rem .4rem;border-top:1px solid var(--line);text-align:start;vertical-align:baseline}.binder table.random th{width:1%;white-space:nowrap;font-variant-numeric:tabular-nums}.binder .result{display:block}\n";
/*! node-diff3

### The MIT License (MIT)

diff function extracted from Project Synchrotron.

For more detail please visit:
- https://leastfixedpoint.com/tonyg/kcbbs/projects/synchrotron.html
- https://github.com/tonyg/synchrotron

Copyright (c) 2006, 2008 Tony Garnock-Jones &lt;tonyg@lshift.net&gt;<br/>
Copyright (c) 2006, 2008 LShift Ltd. &lt;query@lshift.net&gt;<br/>
Copyright (c) 2019-2026 Bryan Housel &lt;bhousel@gmail.com&gt;<br/>

Permission is hereby granted, free of charge, to any person
obtaining a copy of this software and associated documentation files
(the "Software"), to deal in the Software without restriction,
including without limitation the rights to use, copy, modify, merge,
publish, distribute, sublicense, and/or sell copies of the Software,
and to permit persons to whom the Software is furnished to do so,
subject to the following conditions:

The above copyright notice and this permission notice shall be
included in all copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS
BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN
ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN
CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
*/
