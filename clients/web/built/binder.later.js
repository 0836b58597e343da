import{b as Xe}from"./shared-ui-markdown.js";import{G as Be,I as $e,J as Fe,K as Ne,L as He,O as Re,Q as ie,S as z,T as I,U as ve,V as We,W as Ge,X as ye,Y as q,Z as E,a as u,b as je,c as qe,d as B,e as Pe,ea as Ke,f as De,fa as se,g as b,h as ee,ia as Ue,ja as Ve,ka as ae,la as Je,n as te,o as ne,t as re,u as oe,ua as V,v as Te,va as F,w as c,x as W,xa as Ye,ya as Qe,z as M}from"./main.js";oe({"adventure.import":["Importer une aventure","Import an adventure"],"adventure.export":["Exporter le classeur","Export the binder"],"adventure.hint":["Un zip de notes en Markdown, tel un dossier d’Obsidian, ou des fichiers .md. Vous pouvez les déposer ici. Rien n’est montré aux joueuses.","A zip of Markdown notes, such as an Obsidian folder, or .md files. You can drop them here. Players are shown nothing."],"adventure.busy":["Import de « {name} »… Comptez une seconde par image.","Importing “{name}”… Allow a second for each picture."],"adventure.added":["« {name} » : pages ajoutées, {added}.","“{name}”: entries added, {added}."],"adventure.known":["Déjà dans le classeur : {count}.","Already in the binder: {count}."],"adventure.namesakes":["Ajoutées à côté d’une autre page du même nom : {count}.","Added beside a different entry of the same name: {count}."],"adventure.left_out":["Fichiers laissés de côté (ni note, ni image lisible citée par une note)","Files left out (neither a note, nor a readable picture that a note embeds)"],"adventure.folder":["« {name} » est un dossier : compressez-le d’abord en zip.","“{name}” is a folder: compress it to a zip first."],"adventure.too_large":["« {name} » est trop gros : {most} Mio au plus.","“{name}” is too large: {most} MiB at most."]});var Ze=100,et=I(()=>({busy:"",reports:[]})),Lt=(e,{entries:t,added:n,namesakes:r,left_out:i})=>u`
  <p>
    ${c("adventure.added",{name:e,added:n})} ${b(t>n,()=>c("adventure.known",{count:t-n}))}
    ${b(r,()=>c("adventure.namesakes",{count:r}))}
  </p>
  ${b(i.length,()=>u`<details><summary>${c("adventure.left_out")}</summary><ul>${i.map(o=>u`<li>${o}</li>`)}</ul></details>`)}
`;async function tt(e,t){let n=et(e);if(n.busy)return e.warn(c("adventure.busy",{name:n.busy}));n.reports=[],e.warn("");let r=()=>(e.changed(),setTimeout(()=>document.querySelector(".adventures")?.scrollIntoView({block:"nearest"})));for(let i of t){let{name:o}=i;n.busy=o,r();try{if(i.size>Ze*2**20)throw new Error(c("adventure.too_large",{name:o,most:Ze}));n.reports.push(Lt(o,await ie(`adventures?${new URLSearchParams({name:o})}`,{bearer:e.admission.token,body:i})))}catch(s){n.reports.push(u`<p class="error">${o} — ${z(s)}</p>`)}}n.busy="",r()}function nt(e,{dataTransfer:t,target:n}){let r=[...t?.files??[]].filter(({name:o})=>!/\.tablee$/i.test(o));if(e.me?.role!=="gm"||!r.length||n.closest(".editor, input"))return;let i=[...t?.items??[]].map(o=>o.webkitGetAsEntry()).find(o=>o?.isDirectory);return i?e.warn(c("adventure.folder",{name:i.name})):tt(e,r)}function rt(e){let{busy:t,reports:n}=et(e),r=({target:o})=>(tt(e,[...o.files??[]]),o.value="");async function i(){try{Qe(`${e.view.table.name}.zip`,await(await Re("adventures",{bearer:e.admission.token})).blob())}catch(o){e.warn(z(o))}}return u`
    <section class="adventures" ?data-delays-reload=${t}>
      <div class="row">
        <label class="button file"><input type="file" multiple ?disabled=${t} @change=${r} /><span>${c("adventure.import")}</span></label>
        <button @click=${i}>${c("adventure.export")}</button>
      </div>
      <small>${c("adventure.hint")}</small>
      <div role="status">${n} ${b(t,()=>u`<p class="waiting">${c("adventure.busy",{name:t})}</p>`)}</div>
    </section>
  `}function At(e,t){let n={buffer1index:-1,buffer2index:-1,chain:null},r=Math.min(e.length,t.length);for(let h=0;h<r&&e[h]===t[h];h++)n={buffer1index:h,buffer2index:h,chain:n};let i=n.buffer1index+1,o=16,s=new Map,d=[];for(let h=i;h<t.length;h++){let g=t[h],w=s.get(g);w?(w.push(h),w.length===o+1&&d.push(w)):s.set(g,[h])}let a=new Uint8Array(t.length),l=new Int32Array(t.length).fill(-1),m=new Map,p=0;for(let h of d){m.set(h,p);for(let g=0;g<h.length;g++)l[h[g]]=p+g;p+=h.length}let f=1;for(;f<p;)f<<=1;let $=new Int32Array(2*f);$.fill(1,f,f+p);for(let h=f-1;h>0;h--)$[h]=$[2*h]+$[2*h+1];function C(h){if(h>=p)return-1;let g=h+f;for(;$[g]===0;){for(;g&1;)g>>=1;if(g===0)return-1;g++}for(;g<f;)g=$[2*g]?2*g:2*g+1;return g-f}function y(h,g){a[h]=g?1:0;let w=l[h];if(w<0)return;let j=g?-1:1;for(let O=w+f;O>0;O>>=1)$[O]+=j}function x(h,g){let w=k[h];w!==g&&(w&&y(w.buffer2index,!1),y(g.buffer2index,!0),k[h]=g)}let k=[n];for(let h=i;h<e.length;h++){let g=e[h],w=s.get(g);if(!w)continue;let j=w.length>o?m.get(w):-1,O=0,L=k[0],U=0;for(;;){let Ct=k[O].buffer2index,S=U,T=w.length;for(;S<T;){let A=S+T>>>1;w[A]<=Ct?S=A+1:T=A}if(j<0){for(;S<w.length&&a[w[S]];)S++;if(S===w.length)break;U=S}else{let A=C(j+S);if(A===-1||A>=j+w.length)break;U=A-j}let ze=w[U];for(S=O+1,T=k.length;S<T;){let A=S+T>>>1;k[A].buffer2index<ze?S=A+1:T=A}let Ie=S-1,Ot={buffer1index:h,buffer2index:ze,chain:k[Ie]};if(x(O,L),O=Ie+1,L=Ot,O===k.length)break;U++}x(O,L)}return k[k.length-1]}function ot(e,t){let n=At(e,t),r=[],i=e.length,o=t.length;for(let s=n;s!==null;s=s.chain){let d=i-s.buffer1index-1,a=o-s.buffer2index-1;i=s.buffer1index,o=s.buffer2index,(d||a)&&r.push({buffer1:[i+1,d],buffer1Content:e.slice(i+1,i+1+d),buffer2:[o+1,a],buffer2Content:t.slice(o+1,o+1+a)})}return r.reverse(),r}function Mt(e,t,n){let r=[];function i(l,m){r.push({ab:m,oStart:l.buffer1[0],oLength:l.buffer1[1],abStart:l.buffer2[0],abLength:l.buffer2[1]})}ot(t,e).forEach(l=>i(l,"a")),ot(t,n).forEach(l=>i(l,"b")),r.sort((l,m)=>l.oStart-m.oStart);let o=[],s=0;function d(l){l>s&&(o.push({stable:!0,buffer:"o",bufferStart:s,bufferLength:l-s,bufferContent:t.slice(s,l)}),s=l)}let a=0;for(;a<r.length;){let l=r[a++],m=l.oStart,p=l.oStart+l.oLength,f=[l];for(d(m);a<r.length;){let $=r[a],C=$.oStart;if(C>p)break;p=Math.max(p,C+$.oLength),f.push($),a++}if(f.length===1){if(l.abLength>0){let $=l.ab==="a"?e:n;o.push({stable:!0,buffer:l.ab,bufferStart:l.abStart,bufferLength:l.abLength,bufferContent:$.slice(l.abStart,l.abStart+l.abLength)})}}else{let $={a:[e.length,-1,t.length,-1],b:[n.length,-1,t.length,-1]};for(let h of f){let g=h.oStart,w=g+h.oLength,j=h.abStart,O=j+h.abLength,L=$[h.ab];L[0]=Math.min(j,L[0]),L[1]=Math.max(O,L[1]),L[2]=Math.min(g,L[2]),L[3]=Math.max(w,L[3])}let C=$.a[0]+(m-$.a[2]),y=$.a[1]+(p-$.a[3]),x=$.b[0]+(m-$.b[2]),k=$.b[1]+(p-$.b[3]);o.push({stable:!1,aStart:C,aLength:y-C,aContent:e.slice(C,y),oStart:m,oLength:p-m,oContent:t.slice(m,p),bStart:x,bLength:k-x,bContent:n.slice(x,k)})}s=p}return d(t.length),o}function it(e,t){for(let n of t)e.push(n)}function we(e,t){return typeof e=="string"?e.split(t):e}function st(e,t,n,r){let o={...{excludeFalseConflicts:!0,stringSeparator:/\s+/},...r},s=Mt(we(e,o.stringSeparator),we(t,o.stringSeparator),we(n,o.stringSeparator)),d=[],a=[];function l(){a.length&&d.push({ok:a}),a=[]}function m(p,f){if(p.length!==f.length)return!1;for(let $=0;$<p.length;$++)if(p[$]!==f[$])return!1;return!0}return s.forEach(p=>{p.stable?it(a,p.bufferContent):o.excludeFalseConflicts&&m(p.aContent,p.bContent)?it(a,p.aContent):(l(),d.push({conflict:{a:p.aContent,aIndex:p.aStart,o:p.oContent,oIndex:p.oStart,b:p.bContent,bIndex:p.bStart}}))}),l(),d}var zt=/^(entry_(?!played)|note_|handout_)/,It=40,_=I(()=>({version:0,changedAt:0,checked:0,answers:new Map,busy:"",played:""}));function v(e,t,n={}){Object.assign(t,n),_(e).version++,e.changed()}var D=(e,t,n)=>ie(`binder${t}`,{bearer:e.admission.token,body:n}),J=()=>He(Ne(12));function jt(e){let[t,{entries:n}]=[_(e),e],r=n.at(-1)?.seq??0;return r===t.checked||((!(n[0]?.seq<=t.checked+1)||n.some(({seq:o,type:s=""})=>o>t.checked&&zt.test(s)))&&(t.changedAt=r),t.checked=r),t.changedAt}function le(e,t){let[{answers:n},r]=[_(e),jt(e)],i=n.get(t)??{};return n.delete(t),n.set(t,i),n.size>It&&n.delete(n.keys().next().value??""),i.asOf!==r&&!i.isLoading&&!n.get("")?.isLoading&&(Object.assign(i,{asOf:r,isLoading:!0}),D(e,t).then(o=>v(e,i,{value:o,error:"",isLoading:!1}),o=>v(e,i,{error:z(o),isLoading:!1}))),i}var xe=e=>le(e,"");async function ce(e,t){let n=_(e);if(n.busy)return;Ke(),v(e,n,{busy:t,played:""});let r=await D(e,`/${t}`).catch(o=>e.warn(z(o))),i=r&&await F(e,"play_entry",{entry:t,play:r.play});i&&!document.getElementById("play")?.offsetParent&&matchMedia("(max-width: 999px)").matches&&(e.panel="play"),v(e,n,{busy:"",played:i?t:""})}async function G(e,{id:t,revision:n},r){let i=_(e);v(e,i,{busy:t});let o=await D(e,"",{entry:t,revision:n,...r}).catch(s=>e.warn(z(s)));return v(e,i,{busy:""}),!!o}var Y="entry ",qt={kind:"note",title:"",folder:"",text:"",pictures:{},play:[]},N=(e,t)=>e.drafts.get(Y+t)?.values,lt=e=>e.drafts.all().flatMap(([t])=>t.startsWith(Y)?[t.slice(Y.length)]:[]);function P(e,t,n){e.drafts.put(Y+t,{values:{...qt,...N(e,t),sent:void 0,...n}}),e.changed()}function ke(e,t){e.drafts.clear(Y+t),v(e,_(e))}function _e(e,t){let n=`new-${J()}`;P(e,n,t),E(e,n)}var Q=({kind:e,title:t,text:n,pictures:r,play:i})=>({kind:e,title:t,text:n,pictures:r,play:i}),Se=e=>({...Q(e),folder:e.folder,base:{revision:e.revision,folder:e.folder}}),at=e=>e.join(`
`).split("%%").length%2===0,Pt=({a:e,b:t})=>[...t,...at(t)&&at(e)?["%%"]:[],...e];function ct(e,t,n){let[r,i,o]=[e,t,n].map(({text:a})=>a.split(`
`)),s=st(r,i,o).flatMap(({ok:a,conflict:l})=>l?Pt(l):a??[]),d=["kind","title","play"].filter(a=>JSON.stringify(e[a])!==JSON.stringify(t[a]));return{...Se(n),...Object.fromEntries(d.map(a=>[a,e[a]])),folder:e.folder===e.base?.folder?n.folder:e.folder,text:s.join(`
`),pictures:{...n.pictures,...e.pictures}}}function dt(e){let{title:t,text:n}=e.drafts.of("write_handout"),r=Object.values(e.drafts.of("notes")).map(i=>({title:c("term.note"),text:i?.text,own:!0}));for(let i of[...r,{kind:"handout",title:t??"",text:n}])i.text&&P(e,`new-${J()}`,i);for(let i of["notes","write_handout"])e.drafts.get(i)&&e.drafts.clear(i)}var Dt="add_clock",de=e=>Te(`command.${e}`)??e,ue=({preparable:e},t)=>e.find(n=>n.command===t)?.fields,ut=(e,t)=>t.map(({command:n,args:r})=>{let i=ue(e,n);return{command:n,args:i?Ve(i,r):r}});function Ee(e,{play:t,title:n},r){let i=ue(e,r)?.find(({name:o})=>o==="name"||o==="title");return[...t,{command:r,args:i?{[i.name]:n.slice(0,i.max_length)}:{}}]}function ft(e,t,n){let{play:r,kind:i}=t;function o(a,l){let[{command:m,args:p},f]=[a,de(a.command)],$=ue(e,m),C=(x,k)=>n(r.map(h=>h===a?{command:m,args:{...p,[x]:k}}:h)),y=()=>n([...r.slice(0,l-1),a,r[l-1],...r.slice(l+1)]);return u`
      <div class="card held" role="group" aria-label=${f}>
        <div class="row">
          <b>${f}</b>
          ${b(l,()=>u`<button type="button" class="icon-button" aria-label=${c("page.move_up",{name:f})} @click=${y}>↑</button>`)}
          <button type="button" class="quiet" @click=${()=>n(r.filter(x=>x!==a))}>${c("page.remove_row")}</button>
        </div>
        ${$?u`<div class="subform">${Je(m,$,p,C,{compact:!0})}</div>`:u`<p class="caution">${c("refusal.not_preparable",{command:m})}</p>`}
      </div>
    `}let s=a=>n(Ee(e,t,a)),d=({target:a})=>(s(a.value),a.value="");return u`
    <fieldset class="field prepared">
      <legend>${c("field.play")} <small>${c("binder.about_play")}</small></legend>
      ${r.map(o)}
      <div class="row">
        ${e.preparable.filter(({kinds:a})=>a.includes(i)).map(({command:a})=>u`<button type="button" @click=${()=>s(a)}>+ ${de(a)}</button>`)}
        <select aria-label=${c("binder.prepare")} @change=${d}>
          <option value="">${c("binder.prepare")}</option>
          ${e.preparable.map(({command:a})=>u`<option value=${a}>${de(a)}</option>`)}
        </select>
      </div>
    </fieldset>
  `}function Tt(e,t,n){let r=e.view.counters.findLast(({id:l,name:m})=>m===n.args.name&&e.view.segments?.[l]),{name:i,value:o=0,segments:s=6}=r?{...r,segments:e.view.segments[r.id]}:n.args;async function d(l){let m=e.view.offers.find(({command:p,args:f})=>p==="set_counter"&&f.counter===r?.id);if(m)return e.warn((await e.send(m,{value:l}))?.message??"");_(e).busy||G(e,t,{play:t.play.map(p=>p===n?{...n,args:{...n.args,value:l}}:p)})}let a=(l,m,p)=>u`<button class="icon-button" data-repeats aria-label=${c(p,{name:i})} ?disabled=${l<0||l>Math.max(s,o-1)} @click=${()=>d(l)}>${m}</button>`;return u`
    <div class="row clock">${a(o-1,"−","page.count_down")} ${Be(i,o,s)} ${a(o+1,"+","page.count_up")}</div>
    <small>${c(r?"binder.clock_public":"binder.clock_secret")}</small>
  `}function pt(e,t,n,r){function i(o){if(o.command===Dt&&r)return u`<li>${Tt(e,n,o)}</li>`;let d=(ue(t,o.command)??[]).filter(({name:a})=>["name","title","about","camp"].includes(a)).map(a=>Ue(a,o.args[a.name])).filter(Boolean);return u`<li><small>${de(o.command)}</small> ${o.args.count>1?`${o.args.count} × `:""}${d.join(", ")}</li>`}return b(n.play.length,()=>u`<div class="summary"><span class="eyebrow">${c("field.play")}</span><ul>${n.play.map(i)}</ul></div>`)}var Bt={note:"physical",place:"flag",character:"sheets",scene:"chronicle",encounter:"sword",handout:"archives",clock:"hourglass"},ht=e=>M(Bt[e]??e),K=e=>e.normalize("NFD").replace(new RegExp("\\p{M}","gu"),"").toLowerCase().replaceAll("’","'").replaceAll("œ","oe"),mt=(e,t)=>Object.hasOwn(e,t)?e[t]:void 0;function X(e,{title:t,text:n,pictures:r,links:i={}}){function o(d,a){let l=mt(i,d);return l?u`<a href="#" @click=${m=>(m.preventDefault(),E(e,l))}>${a}</a>`:a}function s(d,a){let[l,m]=[mt(r,d),/^[\dx]*$/.test(a)?t:a];if(!l)return o(d,d);let p=()=>$e(()=>({title:t,content:Fe(ve(e,l),m)})),f=ve(e,l);return u`<button type="button" class="picture" title=${c("pictures.zoom")} @click=${p}>${f?u`<img src=${f} alt=${m} />`:c("page.loading")}</button>`}return Xe(n,{link:o,picture:s})}function Ft(e,{title:t,text:n,picture:r,pictures:i={picture:r}}){$e(()=>({title:t,content:X(e,{title:t,text:r?`![[picture]]

${n}`:n,pictures:i})}))}function Z(e,t,n){let r=()=>v(e,t,{asOf:void 0,error:""}),i=t.error?u`${ee(t.error)}<button @click=${r}>${c("page.retry")}</button>`:"";return u`${i}${t.value?n(t.value):t.error?"":u`<p class="waiting" role="status">${c("page.loading")}</p>`}`}var fe=120,bt="bin",{compare:gt}=new Intl.Collator(re,{numeric:!0}),H=I(()=>({filter:"",kind:"",most:fe,menu:"",folds:void 0,dragged:void 0})),$t=e=>H(e).folds??=new Map(te(`folders ${e.key}`)??[]),Ce=new WeakMap;function pe(e,t,n=""){Ce.has(e)||Ce.set(e,[...e.entries].sort((o,s)=>gt(o.title,s.title)).map(o=>[o,K(`${o.title} ${o.folder}`)]));let r=K(t).split(/\s+/),i=o=>n===bt?o.removed:!o.removed&&(!n||o.kind===n);return(Ce.get(e)??[]).filter(([o,s])=>i(o)&&r.every(d=>s.includes(d))).map(([o])=>o)}function Nt(e,t){let n=(o,s)=>({path:o,name:s,folders:new Map,rows:[],count:0}),r=n("","");for(let o of e){let s=r;for(let d of o.folder?o.folder.split("/"):[]){let a=s.folders.get(d)??n(s.path?`${s.path}/${d}`:d,d);s.folders.set(d,a),(s=a).count++}s.rows.push(o)}let i=(o,s)=>[...[...o.folders.values()].sort((d,a)=>gt(d.name,a.name)).flatMap(d=>[{depth:s,folder:d},...t(d.path)?i(d,s+1):[]]),...o.rows.map(d=>({depth:s,row:d}))];return i(r,0)}var vt=(e,t)=>n=>{let{dragged:r}=H(e);!r||r.folder===t||(n.preventDefault(),n.type==="drop"&&G(e,r,{folder:t}))};function Ht(e,t,n){let[{id:r,title:i},o,{busy:s,played:d}]=[t,H(e),_(e)],a=(m,p)=>u`<small title=${p}>${M(m)}<span class="sr-only">${p}</span></small>`,l=vt(e,t.folder);return u`
    <li data-depth=${Math.min(n,4)} @dragover=${l} @drop=${l}>
      <button class="entry" data-id=${r} aria-current=${r===q(e)?"page":je} @click=${()=>E(e,r)}>
        ${ht(t.kind)}
        <span draggable=${!!(t.writable&&!t.removed)} @dragstart=${m=>(o.dragged=t,m.dataTransfer?.setData("text/x-entry",r))} @dragend=${()=>o.dragged=void 0}>${i}</span>
        ${b(t.own,()=>a("lock",c("binder.own")))} ${b(t.writable&&(t.everyone||t.to),()=>a("eye",c("binder.shown")))}
        ${b(!t.writable&&!ye(e).includes(r),()=>u`<span class="tag">${c("binder.unread")}</span>`)}
      </button>
      ${b(t.playable&&!t.removed&&V(e,"play_entry"),()=>u`<button class="icon-button play" aria-label=${c("binder.play",{title:i})} title=${c("command.play_entry")} aria-busy=${s===r} @click=${()=>ce(e,r)}>${M(d===r?"proven":"start")}</button>`)}
    </li>
  `}function Rt(e,{path:t,count:n}){let r=async(o,s)=>await F(e,o,{folder:t,...s})&&v(e,H(e),{menu:""});return u`
    <form class="card" @submit=${o=>(o.preventDefault(),r("move_folder",{into:new FormData(o.target).get("into")}))}>
      <button type="button" @click=${()=>_e(e,{folder:t})}>${c("binder.new_here")}</button>
      <label class="field"><span>${c("command.move_folder")}</span><input dir="auto" name="into" autocomplete="off" value=${t} /></label>
      <div class="row">
        <button>${c("binder.save")}</button>
        <button type="button" class="quiet" @click=${()=>se(c("binder.confirm_folder",{path:t,count:n}))&&r("remove_folder",{})}>${c("command.remove_folder")}</button>
      </div>
    </form>
  `}function Wt(e,t,n,r){let[{path:i,name:o,count:s},d]=[t,H(e)],a=()=>(ne(`folders ${e.key}`,[...$t(e).set(i,!r)]),v(e,d)),l=vt(e,i),m=()=>u`
    <button class="icon-button" aria-label=${c("binder.folder_menu",{name:o})} aria-expanded=${d.menu===i} @click=${()=>v(e,d,{menu:d.menu===i?"":i})}>⋯</button>
    ${b(d.menu===i,()=>Rt(e,t))}
  `;return u`
    <li data-depth=${Math.min(n,4)} @dragover=${l} @drop=${l}>
      <button class="folder" aria-expanded=${r} @click=${a}>${M("down")} <span>${o}</span> <small>${s}</small></button>
      ${b(!d.filter&&!d.kind,m)}
    </li>
  `}function Gt(e,t){let n=H(e),[r,i]=[pe(t,n.filter,n.kind),!!(n.filter.trim()||n.kind)],o=a=>i||($t(e).get(a)??r.length<=fe),s=Nt(r,o);if(!s.length)return u`<p class="waiting">${c(i?"binder.no_match":e.me?.role==="gm"?"binder.empty_gm":"binder.empty")}</p>`;let d=({depth:a,folder:l,row:m})=>l?Wt(e,l,a,o(l.path)):m&&Ht(e,m,a);return u`
    <ul class="entries">${Pe(s.slice(0,n.most),({folder:a,row:l})=>l?.id??`/${a?.path}`,d)}</ul>
    ${b(s.length>n.most,()=>u`<button @click=${()=>v(e,n,{most:n.most+fe})}>${c("binder.more",{count:s.length-n.most})}</button>`)}
  `}function yt(e,t){let n=H(e),r=!!V(e,"write_entry"),i=[["",c("binder.all_kinds")],...t.kinds.map(a=>[a,W(a)]),...r?[[bt,c("binder.bin")]]:[]],o=a=>l=>v(e,n,{[a]:l.target.value,most:fe}),s=a=>a.key==="Enter"&&document.querySelector(".entries .entry")?.click(),d=a=>u`<button class="quiet unsaved" @click=${()=>E(e,a)}>${c("binder.unsaved",{title:N(e,a)?.title||"…"})}</button>`;return u`
    <div class="finder">
      <input type="search" dir="auto" aria-label=${c("binder.filter")} placeholder=${c("binder.filter")} .value=${B(n.filter)} @input=${o("filter")} @keydown=${s} />
      <select aria-label=${c("field.write_entry.kind")} @change=${o("kind")}>
        ${i.map(([a,l])=>u`<option value=${a} .selected=${a===n.kind}>${l}</option>`)}
      </select>
      ${b(r,()=>u`<button class="primary" aria-label=${c("binder.new")} title=${c("binder.new")} @click=${()=>_e(e,{kind:t.kinds.includes(n.kind)?n.kind:"note"})}>+</button>`)}
    </div>
    ${lt(e).filter(a=>a!==q(e)).map(d)}
    ${qe([t,_(e).version,q(e),ye(e)],()=>Gt(e,t))}
  `}var Kt=6,Ut=/\[\[([^[\]|\n]*)$/,_t={isSaving:!1,isPreview:!1,isChanged:!1,error:"",notice:"",suggested:[],chosen:0},Ae=I(()=>({id:"",..._t})),he=()=>document.querySelector(".binder textarea.text");function me(e,t="",n=0){let r=he();if(!r)return;let{selectionStart:i,selectionEnd:o}=r,s=r.value.slice(i,o);r.setRangeText(e+s+t,i-n,o),r.focus(),r.setSelectionRange(i-n+e.length,i-n+e.length+s.length),r.dispatchEvent(new Event("input"))}function Le(){let e=he();return e&&Ut.exec(e.value.slice(Math.max(0,e.selectionStart-200),e.selectionStart))}function wt({entries:e},{id:t,title:n,folder:r}){let[i,o]=[he(),Le()];if(!i||!o)return;i.value.startsWith("]]",i.selectionStart)&&i.setRangeText("",i.selectionStart,i.selectionStart+2);let s=e.some(a=>a.title===n&&a.id!==t),d=/[[\]|]|%%/.test(n)?t:s&&r?`${r}/${n}`:n;me(`[[${d}]]`,"",o[0].length)}async function xt(e,t,n,r){let{seq:i}=await We(e,"add_entry_picture",{own:r},n),[o,s]=[N(e,t),`${i}-${n.name.replace(/[[\]|#%]/g,"").trim().slice(-80)}`];if(!o)return;let d=q(e)===t&&he()?.offsetParent;P(e,t,{pictures:{...o.pictures,[s]:i},text:d?o.text:`${o.text}
![[${s}]]`}),d&&me(`![[${s}]]
`)}async function kt(e,t,n,r){let[i,{base:o,folder:s,own:d,sent:a=J()}]=[Ae(e),r];if(i.isSaving)return;P(e,n,{sent:a}),v(e,i,{isSaving:!0,error:"",notice:""});let l=o?{entry:n,revision:o.revision}:{own:d};try{let m={...Q(r),play:ut(t,r.play),folder:s===o?.folder?void 0:s},{entry:p}=await D(e,"",{id:a,...l,...m});for(let f of["",`/${p}`])_(e).answers.set(f,{value:await D(e,f)});ke(e,n),q(e)===n&&e.panel==="binder"&&E(e,p)}catch(m){let[p,f]=o?await Promise.all([D(e,`/${n}?revision=${o.revision}`),D(e,`/${n}`)]).catch(()=>[]):[],$=f&&f.revision!==o?.revision;$&&P(e,n,ct(r,p,f)),Object.assign(i,$?{notice:c("binder.merged"),isChanged:!0}:{error:z(m)})}v(e,i,{isSaving:!1})}function Vt(e,t,n,r,i,o){let s=Ae(e),{suggested:d,chosen:a,isPreview:l}=s;function m({target:y}){let x=Le()?.[1],k=g=>+!K(g.title).startsWith(K(x??"")),h=x===void 0?[]:pe(t,x).filter(g=>g.id!==n&&(i||!g.own));Object.assign(s,{suggested:h.sort((g,w)=>k(g)-k(w)).slice(0,Kt),chosen:0}),o({text:y.value})}function p(y){let x={ArrowDown:1,ArrowUp:d.length-1}[y.key];!d.length||!Le()||!(x!==void 0||["Enter","Escape"].includes(y.key))||(y.preventDefault(),y.key==="Enter"?wt(t,d[a]):v(e,s,x===void 0?{suggested:[]}:{chosen:(a+x)%d.length}))}function f(y){let x=y.clipboardData??y.dataTransfer;if(!(!x?.files.length||y.type==="paste"&&x.types.includes("text/plain"))){y.preventDefault(),y.stopPropagation();for(let k of x.files)xt(e,n,k,i).catch(h=>e.warn(z(h)))}}let $=()=>d.map((y,x)=>u`<button type="button" aria-pressed=${x===a} title=${y.folder} @click=${()=>wt(t,y)}>${y.title}</button>`),C=()=>u`
    <button type="button" ?disabled=${l} @click=${()=>me("[[","]]")}>${c("binder.link")}</button>
    ${b(!i,()=>u`<button type="button" ?disabled=${l} title=${c("binder.about_secret")} @click=${()=>me("%%","%%")}>${c("binder.secret")}</button>`)}
    ${Ge(e,{key:`entry ${n}`,label:c("field.picture"),accept:"image/*"},y=>xt(e,n,y,i))}
    <button type="button" aria-pressed=${l} @click=${()=>v(e,s,{isPreview:!l})}>${c("binder.preview")}</button>
  `;return u`
    <div class="field">
      <div class="text-tools">${d.length?$():C()}</div>
      <textarea class="text" dir="auto" rows="10" ?hidden=${l} aria-label=${c("field.text")} placeholder=${c(i?"binder.hint_own":"binder.hint")} .value=${B(r.text)} @input=${m} @keydown=${p} @paste=${f} @drop=${f} @click=${()=>v(e,s,{suggested:[]})}></textarea>
      ${b(l,()=>X(e,r))}
    </div>
  `}var Oe=new WeakMap;function St(e,t,n,r,i){let o=Ae(e);o.id!==n&&Object.assign(o,_t,{id:n}),Oe.has(t)||Oe.set(t,[...new Set(pe(t,"").map(({folder:f})=>f))].sort().map(f=>u`<option value=${f}></option>`));let s=e.me?.role==="gm",d=!!(!s||r.own||i?.own),a=f=>(o.isChanged=!0,P(e,n,f)),l=({target:{value:f}})=>a({kind:f,play:f==="clock"&&s&&!r.play.length?Ee(t,r,"add_clock"):r.play});function m(){(o.isChanged||!i&&r.text)&&!se(c("binder.confirm_cancel"))||(o.id="",ke(e,n),i||E(e,""))}return u`
    <form class="editor" @submit=${f=>(f.preventDefault(),kt(e,t,n,r))} @keydown=${f=>(f.ctrlKey||f.metaKey)&&["s","Enter"].includes(f.key)&&(f.preventDefault(),f.currentTarget.reportValidity()&&kt(e,t,n,r))}>
      <fieldset ?disabled=${o.isSaving}>
        <label class="field"><span>${c("field.title")}</span><input dir="auto" required autocomplete="off" .value=${B(r.title)} @input=${f=>a({title:f.target.value})} /></label>
        <div class="subform">
          <label class="field"><span>${c("field.folder")}</span><input dir="auto" list="binder-folders" autocomplete="off" placeholder=${c("binder.folder_example")} .value=${B(r.folder)} @input=${f=>a({folder:f.target.value})} /></label>
          <label class="field"><span>${c("field.write_entry.kind")}</span><select @change=${l}>${t.kinds.map(f=>u`<option value=${f} .selected=${B(f===r.kind)}>${W(f)}</option>`)}</select></label>
          <datalist id="binder-folders">${Oe.get(t)}</datalist>
        </div>
        ${Vt(e,t,n,r,d,a)} ${b(s,()=>ft(t,r,f=>a({play:f})))}
        ${b(s&&!r.base,()=>ae(c("binder.from_other_gms"),d,f=>a({own:f})))}
        <div class="saving">
          ${ee(o.error)} ${b(o.notice,()=>u`<p class="caution" role="alert">${o.notice}</p>`)}
          ${b(i?.everyone||i?.to,()=>u`<small>${c("binder.readers_follow")}</small>`)}
          <div class="row"><button class="primary">${c("binder.save")}</button><button type="button" class="quiet" @click=${m}>${c("binder.cancel")}</button></div>
        </div>
      </fieldset>
    </form>
  `}var R={showing:void 0,history:!1,before:0,revision:0},be=I(()=>({id:"",...R}));function Jt({entries:e},{id:t,text:n,links:r}){let o=[...n.split("%%").filter((s,d)=>d%2===0).join("").matchAll(/(!?)\[\[([^[\]|\n]+)\]\]/g)].map(([,s,d])=>!s&&r[d.trim()]);return e.filter(s=>s.id!==t&&o.includes(s.id)&&!s.everyone).map(({title:s})=>s)}function Yt(e,t,n,r){let i=be(e),o=e.view.table.seats.filter(({removed:l,role:m})=>!l&&m!=="gm"),s=o.map(({id:l})=>l).filter(l=>r.includes(l)),d=async l=>await F(e,"show_entry",{entry:n.id,...l})&&v(e,i,R),a=Jt(t,n);return u`
    <div class="card" role="group" aria-label=${c("command.show_entry")}>
      ${b(a.length,()=>u`<p class="caution">${c("binder.masked",{titles:a.slice(0,8).join(", ")})}</p>`)}
      ${b(!n.everyone,()=>u`<button class=${s.length?"":"primary"} @click=${()=>d({everyone:!0})}>${c("binder.show_all")}</button>`)}
      <div class="row">${o.map(({id:l,name:m})=>ae(m,s.includes(l),p=>v(e,i,{showing:p?[...s,l]:s.filter(f=>f!==l)})))}</div>
      <div class="row">
        ${b(o.length,()=>u`<button class=${s.length?"primary":""} ?disabled=${!s.length} @click=${()=>d({to:s})}>${c("binder.show_some")}</button>`)}
        ${b(n.everyone||n.to,()=>u`<button class="quiet" @click=${()=>d({})}>${c("binder.hide")}</button>`)}
      </div>
      <small>${c("binder.about_showing")}</small>
    </div>
  `}function Qt(e,t){let n=be(e),r=({revision:s,at:d,by:a})=>u`
    <button aria-pressed=${s===(n.revision||t.revision)} @click=${()=>v(e,n,{revision:s===t.revision?0:s})}>
      ${new Date(d).toLocaleString(re,{dateStyle:"medium",timeStyle:"medium"})} · ${e.seatName(a)}
    </button>
  `,i=s=>u`<button class="quiet" @click=${()=>v(e,n,{before:s})}>${c("binder.earlier")}</button>`,o=le(e,`/${t.id}/history${n.before?`?before=${n.before}`:""}`);return u`
    <div class="card history" role="group" aria-label=${c("binder.history")}>
      ${Z(e,o,({versions:s,more:d})=>[s.map(r),b(d,()=>i(s.at(-1).revision))])}
    </div>
  `}function Xt(e,{own:t,removed:n,everyone:r,to:i}){return n?c("binder.in_bin"):t?c("binder.about_own"):r?c("binder.shown_to_all"):i?c("binder.shown_to",{names:i.map(o=>e.seatName(o)).join(", ")}):c("binder.not_shown")}function Zt(e,t,n){let[r,{id:i}]=[be(e),t],o=async()=>await G(e,t,Q(n))&&v(e,r,R),s=async()=>await F(e,"remove_entry",{entry:i})&&E(e,""),d=()=>v(e,r,{...R,showing:r.showing?void 0:t.to??[]}),a=()=>u`
    ${b(t.playable&&V(e,"play_entry"),()=>u`<button class="primary" @click=${()=>ce(e,i)}>${M(_(e).played===i?"proven":"start")} ${c("command.play_entry")}</button>`)}
    ${b(!t.own,()=>u`<button aria-expanded=${!!r.showing} @click=${d}>${c("command.show_entry")}</button>`)}
    <button @click=${()=>(Object.assign(r,R),P(e,i,Se(n)))}>${c("binder.edit")}</button>
  `;return u`
    <div class="row tools">
      ${t.removed||r.revision?u`<button class="primary" @click=${o}>${c(r.revision?"binder.restore_version":"binder.restore")}</button>`:a()}
    </div>
    <div class="row who">
      <small>${M(t.everyone||t.to?"eye":"lock")} ${Xt(e,t)}</small>
      <button class="quiet" aria-expanded=${r.history} @click=${()=>v(e,r,{...R,history:!r.history})}>${c("binder.history")}</button>
      ${b(!t.removed,()=>u`<button class="quiet" title=${c("command.remove_entry")} @click=${s}>${c("binder.remove")}</button>`)}
    </div>
  `}function Et(e,t,n){let r=be(e);r.id!==n.id&&Object.assign(r,R,{id:n.id});let i=le(e,`/${n.id}${r.revision?`?revision=${r.revision}`:""}`),o=i.value;return u`
    <header>
      <span class="eyebrow">${[W(n.kind),n.folder.replaceAll("/"," › ")].filter(Boolean).join(" · ")}</span>
      <h2 dir="auto" tabindex="-1">${(o??n).title}</h2>
      ${b(!n.writable&&n.to,()=>u`<small class="audience">${M("lock")} ${c("binder.not_for_all")}</small>`)}
    </header>
    ${b(n.writable&&o,()=>o&&Zt(e,n,o))} ${b(r.history,()=>Qt(e,n))}
    ${o&&r.showing?Yt(e,t,o,r.showing):""}
    ${Z(e,i,s=>[X(e,s),pt(e,t,s,!r.revision&&!n.removed)])}
    ${b(o&&["place","character"].includes(n.kind)&&!n.removed,()=>Ye(e,n.id))}
  `}oe({"binder.back":["← Toutes les pages","← All entries"],"binder.widen":["Pleine largeur","Full width"],"binder.narrow":["Revenir à la table","Back to the table"],"binder.choose":["Choisissez une page, ou écrivez-en une.","Choose an entry, or write one."],"binder.filter":["Filtrer les titres","Filter titles"],"binder.all_kinds":["Tout","All"],"binder.bin":["Corbeille","Bin"],"binder.new":["Nouvelle page","New entry"],"binder.new_here":["Nouvelle page dans ce dossier","New entry in this folder"],"binder.more":["Voir la suite ({count})","See the rest ({count})"],"binder.no_match":["Aucune page ne correspond.","No entry matches."],"binder.empty_gm":["Préparez ici lieux, personnages, scènes et rencontres, avec le bouton +. Les joueuses n’en voient rien tant que vous ne le montrez pas.","Prepare places, characters, scenes and encounters here, with the + button. Players see none of it until you show it."],"binder.empty":["Ici : ce que l’arbitre vous montre, et vos propres notes.","Here: what the GM shows you, and your own notes."],"binder.unsaved":["Brouillon : {title}","Draft: {title}"],"binder.unread":["nouveau","new"],"binder.own":["note personnelle","personal note"],"binder.shown":["montrée","shown"],"binder.play":["Jouer « {title} »","Play “{title}”"],"binder.folder_menu":["Actions du dossier {name}","Actions for the folder {name}"],"binder.confirm_folder":["Mettre « {path} » à la corbeille ? Pages : {count}.","Move “{path}” to the bin? Entries: {count}."],"binder.about_own":["Pour vous seulement. L’archive complète la contient.","For you alone. The full archive holds it."],"binder.not_shown":["Cachée aux joueuses","Hidden from the players"],"binder.shown_to":["Montrée à {names}","Shown to {names}"],"binder.shown_to_all":["Montrée à toute la table","Shown to the whole table"],"binder.not_for_all":["Montrée à vous, pas à toute la table","Shown to you, not to the whole table"],"binder.in_bin":["À la corbeille","In the bin"],"binder.show_all":["Montrer à toute la table","Show to the whole table"],"binder.show_some":["Montrer à ces personnes seulement","Show to these people only"],"binder.hide":["Cacher de nouveau","Hide it again"],"binder.about_showing":["Vos passages secrets, le dossier et ce qui est prêt à jouer restent pour vous.","Your secret passages, the folder and what is ready to play stay with you."],"binder.masked":["Qui n’a pas ces pages lira « … » à la place de leur titre : {titles}. Montrez-les, ou écrivez [[titre|vos mots]].","Whoever lacks these entries reads “…” in place of their titles: {titles}. Show them, or write [[title|your words]]."],"binder.remove":["Supprimer","Delete"],"binder.edit":["Modifier","Edit"],"binder.history":["Historique","History"],"binder.earlier":["Versions plus anciennes","Earlier versions"],"binder.restore":["Sortir de la corbeille","Take out of the bin"],"binder.restore_version":["Rétablir cette version","Restore this version"],"binder.folder_example":["Acte 1/Le moulin","Act 1/The mill"],"binder.link":["Lien","Link"],"binder.secret":["Secret","Secret"],"binder.about_secret":["Un passage que les joueuses ne recevront jamais","A passage that players will never be sent"],"binder.preview":["Aperçu","Preview"],"binder.hint":[`# Titre, **gras**, - liste
[[Autre page]] fait un lien.
%%Ceci reste pour vous.%%`,`# Heading, **bold**, - list
[[Another entry]] makes a link.
%%This stays with you.%%`],"binder.hint_own":[`# Titre, **gras**, - liste
[[Autre page]] fait un lien.`,`# Heading, **bold**, - list
[[Another entry]] makes a link.`],"binder.about_play":["tout se joue d’un geste, dans l’ordre","one tap plays it all, in order"],"binder.prepare":["Préparer…","Prepare…"],"binder.from_other_gms":["Note personnelle, cachée aussi aux autres arbitres","A personal note, hidden from other GMs too"],"binder.readers_follow":["Cette page est montrée : ses lecteurs recevront la nouvelle version.","This entry is shown: its readers will get the new version."],"binder.merged":["Cette page a été modifiée ailleurs entre-temps. Les deux textes sont réunis ci-dessus : relisez, puis enregistrez.","This entry was changed elsewhere meanwhile. Both texts are joined above: read it over, then save."],"binder.save":["Enregistrer","Save"],"binder.cancel":["Annuler","Cancel"],"binder.confirm_cancel":["Abandonner ce brouillon ?","Discard this draft?"],"binder.clock_secret":["Elle avance en secret, jusqu’à ce que vous la jouiez.","It ticks in secret, until you play it."],"binder.clock_public":["Elle est sur la table, avec les compteurs.","It is on the table, with the counters."]});var ge=!!te("wide binder"),Me="";function en(e){if(e===Me)return;let t=e?".binder .page :is(h2, .editor input)":`.binder .entry[data-id="${Me.split(" ")[0]}"]`;Me=e,queueMicrotask(()=>document.querySelector(t)?.focus({preventScroll:!!e}))}function tn(e,t,n){let[r,i]=[N(e,n),t.entries.find(o=>o.id===n)];return en(r?`${n} draft`:i?n:""),r?St(e,t,n,r,i):i?Et(e,t,i):u`<p class="waiting">${c(n?xe(e).isLoading?"page.loading":"refusal.unknown_entry":"binder.choose")}</p>`}function Tr(e){dt(e);let t=q(e),n=()=>(ne("wide binder",ge=!ge),e.changed()),r=i=>u`
    <div class="list">${yt(e,i)} ${b(e.me?.role==="gm",()=>rt(e))}</div>
    ${De(t,u`<article class="page">${tn(e,i,t)}</article>`)}
  `;return u`
    <div class="binder ${t?"open":""} ${ge?"wide":""}" @drop=${i=>nt(e,i)}>
      <div class="bar">
        ${b(t,()=>u`<button class="quiet back" @click=${()=>E(e,"")}>${c("binder.back")}</button>`)}
        <button class="quiet resize" @click=${n}>${c(ge?"binder.narrow":"binder.widen")}</button>
      </div>
      ${Z(e,xe(e),r)}
    </div>
  `}export{Tr as binderPanel,Ft as viewAsShown};
export const tableeStyle="#binder:has(>.binder){padding-block:0;overflow:hidden}#binder>.binder{flex:1;display:grid;grid-template:\"bar\" auto \"pane\" 1fr / 100%;min-height:0;margin-inline:-.75rem}.binder>.bar{grid-area:bar;display:flex}.binder>.bar button{min-height:40px;padding-block:0;font-size:.88rem}.binder .resize{display:none;margin-inline-start:auto}.binder>:is(.list,.page){grid-area:pane;position:relative;display:flex;flex-direction:column;gap:.6rem;padding:0 .75rem;overflow-y:auto}.binder>:is(.list,.page)>*{flex:none}.binder>:is(.list,.page:not(:has(.editor))){padding-bottom:.75rem}.binder.open>.list,.binder:not(.open)>.page{visibility:hidden}.finder{position:sticky;top:0;z-index:1;display:flex;gap:.3rem;padding-block:.5rem .2rem;background:var(--paper)}.finder input{flex:3}.finder select{flex:2;padding-inline:.3rem}.finder button{flex:none;width:44px;padding:0;font-size:1.4rem}.binder .adventures{display:grid;gap:.3rem;margin-top:auto;padding-top:.6rem;border-top:1px solid var(--line)}.unsaved{text-align:start}.entries li{display:flex;flex-wrap:wrap}.entries li>form{flex-basis:100%;margin-bottom:.4rem}.entries [data-depth=\"1\"]{padding-inline-start:1rem}.entries [data-depth=\"2\"]{padding-inline-start:2rem}.entries [data-depth=\"3\"]{padding-inline-start:2.8rem}.entries [data-depth=\"4\"]{padding-inline-start:3.4rem}.entries :is(.entry,.folder){position:relative;display:flex;flex:1;gap:.45rem;align-items:center;padding:.2rem .4rem;border:0;background:none;text-align:start;outline-offset:-3px}.entries :is(.entry,.folder)>.icon{color:var(--muted)}.entries :is(small,.tag){flex:none}.entry>[draggable]{flex:1}.entries .entry[aria-current]{background:var(--wash);font-weight:700}.entries .folder{font-weight:700}.folder[aria-expanded=false]>.icon{rotate:-90deg}.entries .play{color:var(--accent)}.entries .play[aria-busy=true]{opacity:.5}.binder .page h2{font-size:1.5rem;outline:none}.binder .tools>button{flex:1 1 auto}.binder .who{gap:0 .8rem;margin-top:-.4rem;border-bottom:1px solid var(--line)}.binder .who small{flex:1 1 7rem}.binder .who .quiet{min-height:36px;padding:0;font-size:.84rem}.binder .history{gap:.3rem;max-height:14rem;overflow-y:auto}.binder .markdown{font:1.05rem/1.5 var(--serif)}.markdown .picture{display:block;max-width:100%;padding:0;border:0;background:none;cursor:zoom-in}.markdown .picture img{display:block;max-height:60vh;border-radius:8px}.binder .summary{padding:.5rem .7rem;border-radius:10px;background:var(--wash)}.binder .clock{flex-wrap:nowrap}.binder .clock .pips{flex-wrap:wrap;white-space:normal}.binder .clock button{color:var(--accent);font-size:1.3rem}.text-tools{position:sticky;top:0;z-index:1;display:flex;gap:.25rem;padding-block:.2rem;overflow-x:auto;background:var(--paper)}.text-tools>*{flex:1 0 auto;justify-content:center;padding-inline:.5rem;font-size:.88rem;outline-offset:-3px}.editor .text{min-height:13rem;max-height:60vh;line-height:1.5}.editor .prepared{gap:.5rem}.prepared>.row>select{flex:1 1 10rem}.held{gap:.2rem;padding-block:.2rem .6rem}.held>.row>b{flex:1}.held>.subform>:is(fieldset,.tick,small,.field:has(textarea),.field:has(>input[dir])){flex-basis:100%}.editor .saving{position:sticky;bottom:0;z-index:1;display:grid;gap:.3rem;padding-block:.4rem;border-top:1px solid var(--line);background:var(--paper)}.saving .primary{flex:1}@media(min-width:1000px){.binder .resize{display:block}.table:has(.binder.open){grid-template-columns:1fr 1fr 1.4fr}.table:has(.binder.wide) :is(#play,#chronicle){display:none}#binder:has(>.wide){grid-column:1 / -1}#binder>.binder.wide{grid-template:\"list bar\" auto \"list pane\" 1fr / 22rem 1fr}.binder.wide>.list{grid-area:list;border-inline-end:1px solid var(--line);visibility:visible}.binder.wide>.page{padding-inline:max(1.5rem,50% - 24rem);visibility:visible}.binder.wide .back{display:none}@media(hover:hover){.entries button{min-height:34px}}}\n";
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
