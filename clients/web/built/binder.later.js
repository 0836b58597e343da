import{a as L,b as k,c as Q,d as N,e as ke,f as xe,g as Z,h as K}from"./shared-features-binder-store.js";import{b as et}from"./shared-ui-markdown.js";import{$ as Ke,A as j,Aa as D,C as A,Ca as we,Da as Qe,Ea as Ze,K as Re,N as $e,O as He,T as We,U as Ge,V as Ue,X as B,Y as z,Z as ve,_ as Ve,aa as ye,ba as I,c as u,ca as S,d as oe,f as De,g as P,h as Fe,i as Pe,j as b,k as G,ka as ae,na as Ye,oa as Je,pa as le,q as ie,qa as Xe,r as se,w as U,x as V,y as Ne,z as l,za as X}from"./main.js";V({"maps.hint":["Une image ou un fichier Universal VTT (.dd2vtt, .uvtt, .df2vtt), de 100 Mio au plus. Vous la préparez en secret.","A picture or a Universal VTT file (.dd2vtt, .uvtt, .df2vtt), of 100 MiB at most. You prepare it in secret."],"maps.blank":["Carte vierge","Blank map"],"maps.create":["Créer la carte","Create the map"],"maps.sending":["Envoi de « {name} »…","Sending “{name}”…"],"maps.reading":["Le serveur découpe « {name} »…","The server is cutting “{name}” into tiles…"],"maps.stop":["Annuler l’envoi","Stop sending"]});var tt=100,ce=z(()=>({upload:void 0,errors:[],isBlankOpen:!1,unanswered:new Map})),nt=({name:e,type:n})=>/\.(dd2vtt|df2vtt|uvtt)$/i.test(e)||n.startsWith("image/");async function _e(e,n){if(!e.view.maps?.[n]&&!await D(e,"open_map",{map:n}))return;let t=await we.load();t?t.prepare(e,n):e.warn(l("page.unreachable"))}function It(e,n,t){let r=new XMLHttpRequest,i=ce(e).upload={name:n.name,share:0,request:r},o=[...n.name.replace(/\.\w+$/,"").replace(/[_\s]+/g," ")].slice(0,100).join("");return r.open("POST",`api/maps?${new URLSearchParams({title:o,id:t})}`),r.setRequestHeader("authorization",`Bearer ${e.admission.token}`),r.setRequestHeader("accept-language",U),r.responseType="json",r.upload.onprogress=({loaded:s,total:c})=>(i.share=s<c?s/c:void 0,e.changed()),e.changed(),new Promise((s,c)=>{r.onload=()=>r.response?.map?s(r.response):c(new Error(r.response?.message??Ge(r.status))),r.onerror=()=>c(new Error(l("page.unreachable"))),r.onabort=()=>s(void 0),r.send(n)})}async function Se(e,n){let t=ce(e);if(t.upload)return e.warn(l("maps.sending",{name:t.upload.name}));t.errors=[];let r="";for(let i of n){let o=[i.name,i.size,i.lastModified].join(),s=t.unanswered.get(o)??N();t.unanswered.set(o,s);try{if(i.size>tt*2**20)throw new Error(l("adventure.too_large",{name:i.name,most:tt}));let c=await It(e,i,s);if(!c)break;t.unanswered.delete(o),r=c.map}catch(c){t.errors.push(`${i.name} — ${B(c)}`)}}t.upload=void 0,e.changed(),t.errors.length?setTimeout(()=>document.querySelector(".new-maps")?.scrollIntoView({block:"nearest"})):r&&(await we.load())?.prepare(e,r)}function Tt(e){async function n(r){r.preventDefault();let{title:i,columns:o,rows:s,grid:c,fog:a}=Object.fromEntries(new FormData(r.target)),d=Object.keys(e.view.maps??{});await D(e,"add_blank_map",{title:i,columns:Number(o),rows:Number(s),grid:c,fog:!!a})&&(ce(e).isBlankOpen=!1,_e(e,Object.keys(e.view.maps).find(m=>!d.includes(m))??""))}let t=(r,i)=>u`<label class="field"><span>${l(`field.${r}`)}</span><input type="number" name=${r} required min="1" max="200" value=${i} /></label>`;return u`
    <form class="card" @submit=${n}>
      <label class="field"><span>${l("field.title")}</span><input dir="auto" name="title" required maxlength="200" autocomplete="off" value=${l("maps.blank")} /></label>
      <div class="subform">${t("columns",30)} ${t("rows",20)}</div>
      <label class="field"><span>${l("field.grid")}</span><select name="grid">${["square","hex_rows","hex_columns","none"].map(r=>u`<option value=${r}>${j(r)}</option>`)}</select></label>
      <label class="tick"><input type="checkbox" name="fog" /> ${l("field.fog")}</label>
      <button class="primary">${l("maps.create")}</button>
    </form>
  `}function rt(e){let n=ce(e),{upload:t,errors:r,isBlankOpen:i}=n;return u`
    <section class="new-maps" ?data-delays-reload=${t}>
      <div class="row">
        <label class="button file"><input type="file" multiple ?disabled=${t} @change=${({target:s})=>(Se(e,[...s.files??[]]),s.value="")} /><span>${l("command.add_map")}</span></label>
        <button aria-expanded=${i} @click=${()=>(n.isBlankOpen=!i,e.changed())}>${l("maps.blank")}</button>
      </div>
      ${i?Tt(e):u`<small>${l("maps.hint")}</small>`} ${r.map(G)}
      ${t&&u`<label class="field"><span>${l(t.share===void 0?"maps.reading":"maps.sending",{name:t.name})}</span><progress value=${t.share??oe}></progress></label>
        ${b(t.share!==void 0,()=>u`<button class="quiet" @click=${()=>t.request.abort()}>${l("maps.stop")}</button>`)}`}
    </section>
  `}V({"adventure.import":["Importer une aventure","Import an adventure"],"adventure.export":["Exporter le classeur","Export the binder"],"adventure.hint":["Un zip de notes en Markdown, tel un dossier d’Obsidian, ou des fichiers .md. Vous pouvez les déposer ici. Rien n’est montré aux joueuses.","A zip of Markdown notes, such as an Obsidian folder, or .md files. You can drop them here. Players are shown nothing."],"adventure.busy":["Import de « {name} »… Comptez une seconde par image.","Importing “{name}”… Allow a second for each picture."],"adventure.added":["« {name} » : pages ajoutées, {added}.","“{name}”: entries added, {added}."],"adventure.known":["Déjà dans le classeur : {count}.","Already in the binder: {count}."],"adventure.namesakes":["Ajoutées à côté d’une autre page du même nom : {count}.","Added beside a different entry of the same name: {count}."],"adventure.left_out":["Fichiers laissés de côté (ni note, ni image lisible citée par une note)","Files left out (neither a note, nor a readable picture that a note embeds)"],"adventure.folder":["« {name} » est un dossier : compressez-le d’abord en zip.","“{name}” is a folder: compress it to a zip first."],"adventure.too_large":["« {name} » est trop gros : {most} Mio au plus.","“{name}” is too large: {most} MiB at most."]});var ot=100,it=z(()=>({busy:"",reports:[]})),jt=(e,{entries:n,added:t,namesakes:r,left_out:i})=>u`
  <p>
    ${l("adventure.added",{name:e,added:t})} ${b(n>t,()=>l("adventure.known",{count:n-t}))}
    ${b(r,()=>l("adventure.namesakes",{count:r}))}
  </p>
  ${b(i.length,()=>u`<details><summary>${l("adventure.left_out")}</summary><ul>${i.map(o=>u`<li>${o}</li>`)}</ul></details>`)}
`;async function st(e,n){let t=it(e);if(t.busy)return e.warn(l("adventure.busy",{name:t.busy}));t.reports=[],e.warn("");let r=()=>(e.changed(),setTimeout(()=>document.querySelector(".adventures")?.scrollIntoView({block:"nearest"})));for(let i of n){let{name:o}=i;t.busy=o,r();try{if(i.size>ot*2**20)throw new Error(l("adventure.too_large",{name:o,most:ot}));t.reports.push(jt(o,await Ue(`adventures?${new URLSearchParams({name:o})}`,{bearer:e.admission.token,body:i})))}catch(s){t.reports.push(u`<p class="error">${o} — ${B(s)}</p>`)}}t.busy="",r()}function at(e,{dataTransfer:n,target:t}){let r=[...n?.files??[]].filter(({name:o})=>!/\.tablee$/i.test(o));if(e.me?.role!=="gm"||!r.length||t.closest(".editor, input"))return;let i=[...n?.items??[]].map(o=>o.webkitGetAsEntry()).find(o=>o?.isDirectory);return i?e.warn(l("adventure.folder",{name:i.name})):r.every(nt)?Se(e,r):st(e,r)}function lt(e){let{busy:n,reports:t}=it(e),r=({target:o})=>(st(e,[...o.files??[]]),o.value="");async function i(){try{Ze(`${e.view.table.name}.zip`,await(await We("adventures",{bearer:e.admission.token})).blob())}catch(o){e.warn(B(o))}}return u`
    <section class="adventures" ?data-delays-reload=${n}>
      <div class="row">
        <label class="button file"><input type="file" multiple ?disabled=${n} @change=${r} /><span>${l("adventure.import")}</span></label>
        <button @click=${i}>${l("adventure.export")}</button>
      </div>
      <small>${l("adventure.hint")}</small>
      <div role="status">${t} ${b(n,()=>u`<p class="waiting">${l("adventure.busy",{name:n})}</p>`)}</div>
    </section>
  `}function Bt(e,n){let t={buffer1index:-1,buffer2index:-1,chain:null},r=Math.min(e.length,n.length);for(let h=0;h<r&&e[h]===n[h];h++)t={buffer1index:h,buffer2index:h,chain:t};let i=t.buffer1index+1,o=16,s=new Map,c=[];for(let h=i;h<n.length;h++){let g=n[h],y=s.get(g);y?(y.push(h),y.length===o+1&&c.push(y)):s.set(g,[h])}let a=new Uint8Array(n.length),d=new Int32Array(n.length).fill(-1),m=new Map,f=0;for(let h of c){m.set(h,f);for(let g=0;g<h.length;g++)d[h[g]]=f+g;f+=h.length}let p=1;for(;p<f;)p<<=1;let $=new Int32Array(2*p);$.fill(1,p,p+f);for(let h=p-1;h>0;h--)$[h]=$[2*h]+$[2*h+1];function E(h){if(h>=f)return-1;let g=h+p;for(;$[g]===0;){for(;g&1;)g>>=1;if(g===0)return-1;g++}for(;g<p;)g=$[2*g]?2*g:2*g+1;return g-p}function v(h,g){a[h]=g?1:0;let y=d[h];if(y<0)return;let q=g?-1:1;for(let O=y+p;O>0;O>>=1)$[O]+=q}function w(h,g){let y=x[h];y!==g&&(y&&v(y.buffer2index,!1),v(g.buffer2index,!0),x[h]=g)}let x=[t];for(let h=i;h<e.length;h++){let g=e[h],y=s.get(g);if(!y)continue;let q=y.length>o?m.get(y):-1,O=0,M=x[0],J=0;for(;;){let zt=x[O].buffer2index,_=J,F=y.length;for(;_<F;){let C=_+F>>>1;y[C]<=zt?_=C+1:F=C}if(q<0){for(;_<y.length&&a[y[_]];)_++;if(_===y.length)break;J=_}else{let C=E(q+_);if(C===-1||C>=q+y.length)break;J=C-q}let je=y[J];for(_=O+1,F=x.length;_<F;){let C=_+F>>>1;x[C].buffer2index<je?_=C+1:F=C}let Be=_-1,qt={buffer1index:h,buffer2index:je,chain:x[Be]};if(w(O,M),O=Be+1,M=qt,O===x.length)break;J++}w(O,M)}return x[x.length-1]}function ct(e,n){let t=Bt(e,n),r=[],i=e.length,o=n.length;for(let s=t;s!==null;s=s.chain){let c=i-s.buffer1index-1,a=o-s.buffer2index-1;i=s.buffer1index,o=s.buffer2index,(c||a)&&r.push({buffer1:[i+1,c],buffer1Content:e.slice(i+1,i+1+c),buffer2:[o+1,a],buffer2Content:n.slice(o+1,o+1+a)})}return r.reverse(),r}function Dt(e,n,t){let r=[];function i(d,m){r.push({ab:m,oStart:d.buffer1[0],oLength:d.buffer1[1],abStart:d.buffer2[0],abLength:d.buffer2[1]})}ct(n,e).forEach(d=>i(d,"a")),ct(n,t).forEach(d=>i(d,"b")),r.sort((d,m)=>d.oStart-m.oStart);let o=[],s=0;function c(d){d>s&&(o.push({stable:!0,buffer:"o",bufferStart:s,bufferLength:d-s,bufferContent:n.slice(s,d)}),s=d)}let a=0;for(;a<r.length;){let d=r[a++],m=d.oStart,f=d.oStart+d.oLength,p=[d];for(c(m);a<r.length;){let $=r[a],E=$.oStart;if(E>f)break;f=Math.max(f,E+$.oLength),p.push($),a++}if(p.length===1){if(d.abLength>0){let $=d.ab==="a"?e:t;o.push({stable:!0,buffer:d.ab,bufferStart:d.abStart,bufferLength:d.abLength,bufferContent:$.slice(d.abStart,d.abStart+d.abLength)})}}else{let $={a:[e.length,-1,n.length,-1],b:[t.length,-1,n.length,-1]};for(let h of p){let g=h.oStart,y=g+h.oLength,q=h.abStart,O=q+h.abLength,M=$[h.ab];M[0]=Math.min(q,M[0]),M[1]=Math.max(O,M[1]),M[2]=Math.min(g,M[2]),M[3]=Math.max(y,M[3])}let E=$.a[0]+(m-$.a[2]),v=$.a[1]+(f-$.a[3]),w=$.b[0]+(m-$.b[2]),x=$.b[1]+(f-$.b[3]);o.push({stable:!1,aStart:E,aLength:v-E,aContent:e.slice(E,v),oStart:m,oLength:f-m,oContent:n.slice(m,f),bStart:w,bLength:x-w,bContent:t.slice(w,x)})}s=f}return c(n.length),o}function dt(e,n){for(let t of n)e.push(t)}function Ee(e,n){return typeof e=="string"?e.split(n):e}function ut(e,n,t,r){let o={...{excludeFalseConflicts:!0,stringSeparator:/\s+/},...r},s=Dt(Ee(e,o.stringSeparator),Ee(n,o.stringSeparator),Ee(t,o.stringSeparator)),c=[],a=[];function d(){a.length&&c.push({ok:a}),a=[]}function m(f,p){if(f.length!==p.length)return!1;for(let $=0;$<f.length;$++)if(f[$]!==p[$])return!1;return!0}return s.forEach(f=>{f.stable?dt(a,f.bufferContent):o.excludeFalseConflicts&&m(f.aContent,f.bContent)?dt(a,f.aContent):(d(),c.push({conflict:{a:f.aContent,aIndex:f.aStart,o:f.oContent,oIndex:f.oStart,b:f.bContent,bIndex:f.bStart}}))}),d(),c}var ee="entry ",Ft={kind:"note",title:"",folder:"",text:"",pictures:{},play:[]},R=(e,n)=>e.drafts.get(ee+n)?.values,ft=e=>e.drafts.all().flatMap(([n])=>n.startsWith(ee)?[n.slice(ee.length)]:[]);function T(e,n,t){e.drafts.put(ee+n,{values:{...Ft,...R(e,n),sent:void 0,...t}}),e.changed()}function Oe(e,n){e.drafts.clear(ee+n),k(e,L(e))}function Me(e,n){let t=`new-${N()}`;T(e,t,n),S(e,t)}var te=({kind:e,title:n,text:t,pictures:r,play:i})=>({kind:e,title:n,text:t,pictures:r,play:i}),Ce=e=>({...te(e),folder:e.folder,base:{revision:e.revision,folder:e.folder}}),pt=e=>e.join(`
`).split("%%").length%2===0,Pt=({a:e,b:n})=>[...n,...pt(n)&&pt(e)?["%%"]:[],...e];function mt(e,n,t){let[r,i,o]=[e,n,t].map(({text:a})=>a.split(`
`)),s=ut(r,i,o).flatMap(({ok:a,conflict:d})=>d?Pt(d):a??[]),c=["kind","title","play"].filter(a=>JSON.stringify(e[a])!==JSON.stringify(n[a]));return{...Ce(t),...Object.fromEntries(c.map(a=>[a,e[a]])),folder:e.folder===e.base?.folder?t.folder:e.folder,text:s.join(`
`),pictures:{...t.pictures,...e.pictures}}}function ht(e){let{title:n,text:t}=e.drafts.of("write_handout"),r=Object.values(e.drafts.of("notes")).map(i=>({title:l("term.note"),text:i?.text,own:!0}));for(let i of[...r,{kind:"handout",title:n??"",text:t}])i.text&&T(e,`new-${N()}`,i);for(let i of["notes","write_handout"])e.drafts.get(i)&&e.drafts.clear(i)}var Nt="add_clock",de=e=>Ne(`command.${e}`)??e,ue=({preparable:e},n)=>e.find(t=>t.command===n)?.fields,bt=(e,n)=>n.map(({command:t,args:r})=>{let i=ue(e,t);return{command:t,args:i?Je(i,r):r}});function Le(e,{play:n,title:t},r){let i=ue(e,r)?.find(({name:o})=>o==="name"||o==="title");return[...n,{command:r,args:i?{[i.name]:t.slice(0,i.max_length)}:{}}]}function gt(e,n,t){let{play:r,kind:i}=n;function o(a,d){let[{command:m,args:f},p]=[a,de(a.command)],$=ue(e,m),E=(w,x)=>t(r.map(h=>h===a?{command:m,args:{...f,[w]:x}}:h)),v=()=>t([...r.slice(0,d-1),a,r[d-1],...r.slice(d+1)]);return u`
      <div class="card held" role="group" aria-label=${p}>
        <div class="row">
          <b>${p}</b>
          ${b(d,()=>u`<button type="button" class="icon-button" aria-label=${l("page.move_up",{name:p})} @click=${v}>↑</button>`)}
          <button type="button" class="quiet" @click=${()=>t(r.filter(w=>w!==a))}>${l("page.remove_row")}</button>
        </div>
        ${$?u`<div class="subform">${Xe(m,$,f,E,{compact:!0})}</div>`:u`<p class="caution">${l("refusal.not_preparable",{command:m})}</p>`}
      </div>
    `}let s=a=>t(Le(e,n,a)),c=({target:a})=>(s(a.value),a.value="");return u`
    <fieldset class="field prepared">
      <legend>${l("field.play")} <small>${l("binder.about_play")}</small></legend>
      ${r.map(o)}
      <div class="row">
        ${e.preparable.filter(({kinds:a})=>a.includes(i)).map(({command:a})=>u`<button type="button" @click=${()=>s(a)}>+ ${de(a)}</button>`)}
        <select aria-label=${l("binder.prepare")} @change=${c}>
          <option value="">${l("binder.prepare")}</option>
          ${e.preparable.map(({command:a})=>u`<option value=${a}>${de(a)}</option>`)}
        </select>
      </div>
    </fieldset>
  `}function Rt(e,n,t){let r=e.view.counters.findLast(({id:d,name:m})=>m===t.args.name&&e.view.segments?.[d]),{name:i,value:o=0,segments:s=6}=r?{...r,segments:e.view.segments[r.id]}:t.args;async function c(d){let m=e.view.offers.find(({command:f,args:p})=>f==="set_counter"&&p.counter===r?.id);if(m)return e.warn((await e.send(m,{value:d}))?.message??"");L(e).busy||K(e,n,{play:n.play.map(f=>f===t?{...t,args:{...t.args,value:d}}:f)})}let a=(d,m,f)=>u`<button class="icon-button" data-repeats aria-label=${l(f,{name:i})} ?disabled=${d<0||d>Math.max(s,o-1)} @click=${()=>c(d)}>${m}</button>`;return u`
    <div class="row clock">${a(o-1,"−","page.count_down")} ${Re(i,o,s)} ${a(o+1,"+","page.count_up")}</div>
    <small>${l(r?"binder.clock_public":"binder.clock_secret")}</small>
  `}function $t(e,n,t,r){function i(o){if(o.command===Nt&&r)return u`<li>${Rt(e,t,o)}</li>`;let c=(ue(n,o.command)??[]).filter(({name:a})=>["name","title","about","camp"].includes(a)).map(a=>Ye(a,o.args[a.name])).filter(Boolean);return u`<li><small>${de(o.command)}</small> ${o.args.count>1?`${o.args.count} × `:""}${c.join(", ")}</li>`}return b(t.play.length,()=>u`<div class="summary"><span class="eyebrow">${l("field.play")}</span><ul>${t.play.map(i)}</ul></div>`)}var Ht={note:"physical",place:"flag",character:"sheets",scene:"chronicle",encounter:"sword",handout:"archives",clock:"hourglass",map:"picture"},yt=e=>A(Ht[e]??e),Y=e=>e.normalize("NFD").replace(new RegExp("\\p{M}","gu"),"").toLowerCase().replaceAll("’","'").replaceAll("œ","oe"),vt=(e,n)=>Object.hasOwn(e,n)?e[n]:void 0;function ne(e,{title:n,text:t,pictures:r,links:i={}}){function o(c,a){let d=vt(i,c);return d?u`<a href="#" @click=${m=>(m.preventDefault(),S(e,d))}>${a}</a>`:a}function s(c,a){let[d,m]=[vt(r,c),/^[\dx]*$/.test(a)?n:a];if(!d)return o(c,c);let f=()=>$e(()=>({title:n,content:He(ve(e,d),m)})),p=ve(e,d);return u`<button type="button" class="picture" title=${l("pictures.zoom")} @click=${f}>${p?u`<img src=${p} alt=${m} />`:l("page.loading")}</button>`}return et(t,{link:o,picture:s})}function Wt(e,{title:n,text:t,picture:r,pictures:i={picture:r}}){$e(()=>({title:n,content:ne(e,{title:n,text:r?`![[picture]]

${t}`:t,pictures:i})}))}function re(e,n,t){let r=()=>k(e,n,{asOf:void 0,error:""}),i=n.error?u`${G(n.error)}<button @click=${r}>${l("page.retry")}</button>`:"";return u`${i}${n.value?t(n.value):n.error?"":u`<p class="waiting" role="status">${l("page.loading")}</p>`}`}var pe=120,wt="bin",{compare:kt}=new Intl.Collator(U,{numeric:!0}),H=z(()=>({filter:"",kind:"",most:pe,menu:"",folds:void 0,dragged:void 0})),xt=e=>H(e).folds??=new Map(ie(`folders ${e.key}`)??[]),Ae=new WeakMap;function fe(e,n,t=""){Ae.has(e)||Ae.set(e,[...e.entries].sort((o,s)=>kt(o.title,s.title)).map(o=>[o,Y(`${o.title} ${o.folder}`)]));let r=Y(n).split(/\s+/),i=o=>t===wt?o.removed:!o.removed&&(!t||o.kind===t);return(Ae.get(e)??[]).filter(([o,s])=>i(o)&&r.every(c=>s.includes(c))).map(([o])=>o)}function Gt(e,n){let t=(o,s)=>({path:o,name:s,folders:new Map,rows:[],count:0}),r=t("","");for(let o of e){let s=r;for(let c of o.folder?o.folder.split("/"):[]){let a=s.folders.get(c)??t(s.path?`${s.path}/${c}`:c,c);s.folders.set(c,a),(s=a).count++}s.rows.push(o)}let i=(o,s)=>[...[...o.folders.values()].sort((c,a)=>kt(c.name,a.name)).flatMap(c=>[{depth:s,folder:c},...n(c.path)?i(c,s+1):[]]),...o.rows.map(c=>({depth:s,row:c}))];return i(r,0)}var _t=(e,n)=>t=>{let{dragged:r}=H(e);!r||r.folder===n||(t.preventDefault(),t.type==="drop"&&K(e,r,{folder:n}))};function Ut(e,n,t){let[{id:r,title:i},o,{busy:s,played:c}]=[n,H(e),L(e)],a=(m,f)=>u`<small title=${f}>${A(m)}<span class="sr-only">${f}</span></small>`,d=_t(e,n.folder);return u`
    <li data-depth=${Math.min(t,4)} @dragover=${d} @drop=${d}>
      <button class="entry" data-id=${r} aria-current=${r===I(e)?"page":oe} @click=${()=>S(e,r)}>
        ${yt(n.kind)}
        <span draggable=${!!(n.writable&&!n.removed)} @dragstart=${m=>(o.dragged=n,m.dataTransfer?.setData("text/x-entry",r))} @dragend=${()=>o.dragged=void 0}>${i}</span>
        ${b(n.own,()=>a("lock",l("binder.own")))} ${b(n.writable&&(n.everyone||n.to),()=>a("eye",l("binder.shown")))}
        ${b(!n.writable&&!ye(e).includes(r),()=>u`<span class="tag">${l("binder.unread")}</span>`)}
      </button>
      ${b((n.playable||n.kind==="map")&&!n.removed&&X(e,"play_entry"),()=>u`<button class="icon-button play" aria-label=${l("binder.play",{title:i})} title=${l("command.play_entry")} aria-busy=${s===r} @click=${()=>Z(e,r)}>${A(c===r?"proven":"start")}</button>`)}
    </li>
  `}function Vt(e,{path:n,count:t}){let r=async(o,s)=>await D(e,o,{folder:n,...s})&&k(e,H(e),{menu:""});return u`
    <form class="card" @submit=${o=>(o.preventDefault(),r("move_folder",{into:new FormData(o.target).get("into")}))}>
      <button type="button" @click=${()=>Me(e,{folder:n})}>${l("binder.new_here")}</button>
      <label class="field"><span>${l("command.move_folder")}</span><input dir="auto" name="into" autocomplete="off" value=${n} /></label>
      <div class="row">
        <button>${l("binder.save")}</button>
        <button type="button" class="quiet" @click=${()=>ae(l("binder.confirm_folder",{path:n,count:t}))&&r("remove_folder",{})}>${l("command.remove_folder")}</button>
      </div>
    </form>
  `}function Kt(e,n,t,r){let[{path:i,name:o,count:s},c]=[n,H(e)],a=()=>(se(`folders ${e.key}`,[...xt(e).set(i,!r)]),k(e,c)),d=_t(e,i),m=()=>u`
    <button class="icon-button" aria-label=${l("binder.folder_menu",{name:o})} aria-expanded=${c.menu===i} @click=${()=>k(e,c,{menu:c.menu===i?"":i})}>⋯</button>
    ${b(c.menu===i,()=>Vt(e,n))}
  `;return u`
    <li data-depth=${Math.min(t,4)} @dragover=${d} @drop=${d}>
      <button class="folder" aria-expanded=${r} @click=${a}>${A("down")} <span>${o}</span> <small>${s}</small></button>
      ${b(!c.filter&&!c.kind,m)}
    </li>
  `}function Yt(e,n){let t=H(e),[r,i]=[fe(n,t.filter,t.kind),!!(t.filter.trim()||t.kind)],o=a=>i||(xt(e).get(a)??r.length<=pe),s=Gt(r,o);if(!s.length)return u`<p class="waiting">${l(i?"binder.no_match":e.me?.role==="gm"?"binder.empty_gm":"binder.empty")}</p>`;let c=({depth:a,folder:d,row:m})=>d?Kt(e,d,a,o(d.path)):m&&Ut(e,m,a);return u`
    <ul class="entries">${Fe(s.slice(0,t.most),({folder:a,row:d})=>d?.id??`/${a?.path}`,c)}</ul>
    ${b(s.length>t.most,()=>u`<button @click=${()=>k(e,t,{most:t.most+pe})}>${l("binder.more",{count:s.length-t.most})}</button>`)}
  `}function St(e,n){let t=H(e),r=!!X(e,"write_entry"),i=[["",l("binder.all_kinds")],...[...n.kinds,"map"].map(a=>[a,j(a)]),...r?[[wt,l("binder.bin")]]:[]],o=a=>d=>k(e,t,{[a]:d.target.value,most:pe}),s=a=>a.key==="Enter"&&document.querySelector(".entries .entry")?.click(),c=a=>u`<button class="quiet unsaved" @click=${()=>S(e,a)}>${l("binder.unsaved",{title:R(e,a)?.title||"…"})}</button>`;return u`
    <div class="finder">
      <input type="search" dir="auto" aria-label=${l("binder.filter")} placeholder=${l("binder.filter")} .value=${P(t.filter)} @input=${o("filter")} @keydown=${s} />
      <select aria-label=${l("field.write_entry.kind")} @change=${o("kind")}>
        ${i.map(([a,d])=>u`<option value=${a} .selected=${a===t.kind}>${d}</option>`)}
      </select>
      ${b(r,()=>u`<button class="primary" aria-label=${l("binder.new")} title=${l("binder.new")} @click=${()=>Me(e,{kind:n.kinds.includes(t.kind)?t.kind:"note"})}>+</button>`)}
    </div>
    ${ft(e).filter(a=>a!==I(e)).map(c)}
    ${De([n,L(e).version,I(e),ye(e)],()=>Yt(e,n))}
  `}var Jt=6,Xt=/\[\[([^[\]|\n]*)$/,Ct={isSaving:!1,isPreview:!1,isChanged:!1,error:"",notice:"",suggested:[],chosen:0},Ie=z(()=>({id:"",...Ct})),he=()=>document.querySelector(".binder textarea.text");function me(e,n="",t=0){let r=he();if(!r)return;let{selectionStart:i,selectionEnd:o}=r,s=r.value.slice(i,o);r.setRangeText(e+s+n,i-t,o),r.focus(),r.setSelectionRange(i-t+e.length,i-t+e.length+s.length),r.dispatchEvent(new Event("input"))}function qe(){let e=he();return e&&Xt.exec(e.value.slice(Math.max(0,e.selectionStart-200),e.selectionStart))}function Et({entries:e},{id:n,title:t,folder:r}){let[i,o]=[he(),qe()];if(!i||!o)return;i.value.startsWith("]]",i.selectionStart)&&i.setRangeText("",i.selectionStart,i.selectionStart+2);let s=e.some(a=>a.title===t&&a.id!==n),c=/[[\]|]|%%/.test(t)?n:s&&r?`${r}/${t}`:t;me(`[[${c}]]`,"",o[0].length)}async function Ot(e,n,t,r){let{seq:i}=await Ve(e,"add_entry_picture",{own:r},t),[o,s]=[R(e,n),`${i}-${t.name.replace(/[[\]|#%]/g,"").trim().slice(-80)}`];if(!o)return;let c=I(e)===n&&he()?.offsetParent;T(e,n,{pictures:{...o.pictures,[s]:i},text:c?o.text:`${o.text}
![[${s}]]`}),c&&me(`![[${s}]]
`)}async function Mt(e,n,t,r){let[i,{base:o,folder:s,own:c,sent:a=N()}]=[Ie(e),r];if(i.isSaving)return;T(e,t,{sent:a}),k(e,i,{isSaving:!0,error:"",notice:""});let d=o?{entry:t,revision:o.revision}:{own:c};try{let m={...te(r),play:bt(n,r.play),folder:s===o?.folder?void 0:s},{entry:f}=await Q(e,"",{id:a,...d,...m});for(let p of["",`/${f}`])L(e).answers.set(p,{value:await Q(e,p)});Oe(e,t),I(e)===t&&e.panel==="binder"&&S(e,f)}catch(m){let[f,p]=o?await Promise.all([Q(e,`/${t}?revision=${o.revision}`),Q(e,`/${t}`)]).catch(()=>[]):[],$=p&&p.revision!==o?.revision;$&&T(e,t,mt(r,f,p)),Object.assign(i,$?{notice:l("binder.merged"),isChanged:!0}:{error:B(m)})}k(e,i,{isSaving:!1})}function Qt(e,n,t,r,i,o){let s=Ie(e),{suggested:c,chosen:a,isPreview:d}=s;function m({target:v}){let w=qe()?.[1],x=g=>+!Y(g.title).startsWith(Y(w??"")),h=w===void 0?[]:fe(n,w).filter(g=>g.id!==t&&(i||!g.own));Object.assign(s,{suggested:h.sort((g,y)=>x(g)-x(y)).slice(0,Jt),chosen:0}),o({text:v.value})}function f(v){let w={ArrowDown:1,ArrowUp:c.length-1}[v.key];!c.length||!qe()||!(w!==void 0||["Enter","Escape"].includes(v.key))||(v.preventDefault(),v.key==="Enter"?Et(n,c[a]):k(e,s,w===void 0?{suggested:[]}:{chosen:(a+w)%c.length}))}function p(v){let w=v.clipboardData??v.dataTransfer;if(!(!w?.files.length||v.type==="paste"&&w.types.includes("text/plain"))){v.preventDefault(),v.stopPropagation();for(let x of w.files)Ot(e,t,x,i).catch(h=>e.warn(B(h)))}}let $=()=>c.map((v,w)=>u`<button type="button" aria-pressed=${w===a} title=${v.folder} @click=${()=>Et(n,v)}>${v.title}</button>`),E=()=>u`
    <button type="button" ?disabled=${d} @click=${()=>me("[[","]]")}>${l("binder.link")}</button>
    ${b(!i,()=>u`<button type="button" ?disabled=${d} title=${l("binder.about_secret")} @click=${()=>me("%%","%%")}>${l("binder.secret")}</button>`)}
    ${Ke(e,{key:`entry ${t}`,label:l("field.picture"),accept:"image/*"},v=>Ot(e,t,v,i))}
    <button type="button" aria-pressed=${d} @click=${()=>k(e,s,{isPreview:!d})}>${l("binder.preview")}</button>
  `;return u`
    <div class="field">
      <div class="text-tools">${c.length?$():E()}</div>
      <textarea class="text" dir="auto" rows="10" ?hidden=${d} aria-label=${l("field.text")} placeholder=${l(i?"binder.hint_own":"binder.hint")} .value=${P(r.text)} @input=${m} @keydown=${f} @paste=${p} @drop=${p} @click=${()=>k(e,s,{suggested:[]})}></textarea>
      ${b(d,()=>ne(e,r))}
    </div>
  `}var ze=new WeakMap;function Lt(e,n,t,r,i){let o=Ie(e);o.id!==t&&Object.assign(o,Ct,{id:t}),ze.has(n)||ze.set(n,[...new Set(fe(n,"").map(({folder:p})=>p))].sort().map(p=>u`<option value=${p}></option>`));let s=e.me?.role==="gm",c=!!(!s||r.own||i?.own),a=p=>(o.isChanged=!0,T(e,t,p)),d=({target:{value:p}})=>a({kind:p,play:p==="clock"&&s&&!r.play.length?Le(n,r,"add_clock"):r.play});function m(){(o.isChanged||!i&&r.text)&&!ae(l("binder.confirm_cancel"))||(o.id="",Oe(e,t),i||S(e,""))}return u`
    <form class="editor" @submit=${p=>(p.preventDefault(),Mt(e,n,t,r))} @keydown=${p=>(p.ctrlKey||p.metaKey)&&["s","Enter"].includes(p.key)&&(p.preventDefault(),p.currentTarget.reportValidity()&&Mt(e,n,t,r))}>
      <fieldset ?disabled=${o.isSaving}>
        <label class="field"><span>${l("field.title")}</span><input dir="auto" required autocomplete="off" .value=${P(r.title)} @input=${p=>a({title:p.target.value})} /></label>
        <div class="subform">
          <label class="field"><span>${l("field.folder")}</span><input dir="auto" list="binder-folders" autocomplete="off" placeholder=${l("binder.folder_example")} .value=${P(r.folder)} @input=${p=>a({folder:p.target.value})} /></label>
          <label class="field"><span>${l("field.write_entry.kind")}</span><select @change=${d}>${(r.kind==="map"?[r.kind]:n.kinds).map(p=>u`<option value=${p} .selected=${P(p===r.kind)}>${j(p)}</option>`)}</select></label>
          <datalist id="binder-folders">${ze.get(n)}</datalist>
        </div>
        ${Qt(e,n,t,r,c,a)} ${b(s,()=>gt(n,r,p=>a({play:p})))}
        ${b(s&&!r.base,()=>le(l("binder.from_other_gms"),c,p=>a({own:p})))}
        <div class="saving">
          ${G(o.error)} ${b(o.notice,()=>u`<p class="caution" role="alert">${o.notice}</p>`)}
          ${b(i?.everyone||i?.to,()=>u`<small>${l("binder.readers_follow")}</small>`)}
          <div class="row"><button class="primary">${l("binder.save")}</button><button type="button" class="quiet" @click=${m}>${l("binder.cancel")}</button></div>
        </div>
      </fieldset>
    </form>
  `}var W={showing:void 0,history:!1,before:0,revision:0},be=z(()=>({id:"",...W}));function Zt({entries:e},{id:n,text:t,links:r}){let o=[...t.split("%%").filter((s,c)=>c%2===0).join("").matchAll(/(!?)\[\[([^[\]|\n]+)\]\]/g)].map(([,s,c])=>!s&&r[c.trim()]);return e.filter(s=>s.id!==n&&o.includes(s.id)&&!s.everyone).map(({title:s})=>s)}function en(e,n,t,r){let i=be(e),o=e.view.table.seats.filter(({removed:d,role:m})=>!d&&m!=="gm"),s=o.map(({id:d})=>d).filter(d=>r.includes(d)),c=async d=>await D(e,"show_entry",{entry:t.id,...d})&&k(e,i,W),a=Zt(n,t);return u`
    <div class="card" role="group" aria-label=${l("command.show_entry")}>
      ${b(a.length,()=>u`<p class="caution">${l("binder.masked",{titles:a.slice(0,8).join(", ")})}</p>`)}
      ${b(!t.everyone,()=>u`<button class=${s.length?"":"primary"} @click=${()=>c({everyone:!0})}>${l("binder.show_all")}</button>`)}
      <div class="row">${o.map(({id:d,name:m})=>le(m,s.includes(d),f=>k(e,i,{showing:f?[...s,d]:s.filter(p=>p!==d)})))}</div>
      <div class="row">
        ${b(o.length,()=>u`<button class=${s.length?"primary":""} ?disabled=${!s.length} @click=${()=>c({to:s})}>${l("binder.show_some")}</button>`)}
        ${b(t.everyone||t.to,()=>u`<button class="quiet" @click=${()=>c({})}>${l("binder.hide")}</button>`)}
      </div>
      <small>${l("binder.about_showing")}</small>
    </div>
  `}function tn(e,n){let t=be(e),r=({revision:s,at:c,by:a})=>u`
    <button aria-pressed=${s===(t.revision||n.revision)} @click=${()=>k(e,t,{revision:s===n.revision?0:s})}>
      ${new Date(c).toLocaleString(U,{dateStyle:"medium",timeStyle:"medium"})} · ${e.seatName(a)}
    </button>
  `,i=s=>u`<button class="quiet" @click=${()=>k(e,t,{before:s})}>${l("binder.earlier")}</button>`,o=ke(e,`/${n.id}/history${t.before?`?before=${t.before}`:""}`);return u`
    <div class="card history" role="group" aria-label=${l("binder.history")}>
      ${re(e,o,({versions:s,more:c})=>[s.map(r),b(c,()=>i(s.at(-1).revision))])}
    </div>
  `}function nn(e,{own:n,removed:t,everyone:r,to:i}){return t?l("binder.in_bin"):n?l("binder.about_own"):r?l("binder.shown_to_all"):i?l("binder.shown_to",{names:i.map(o=>e.seatName(o)).join(", ")}):l("binder.not_shown")}function rn(e,n,t){let[r,{id:i}]=[be(e),n],o=async()=>await K(e,n,te(t))&&k(e,r,W),s=async()=>await D(e,"remove_entry",{entry:i})&&S(e,""),c=()=>k(e,r,{...W,showing:r.showing?void 0:n.to??[]}),a=()=>u`
    ${b(n.kind==="map",()=>u`<button class="primary" @click=${()=>_e(e,i)}>${l("command.open_map")}</button><button @click=${()=>Z(e,i)}>${l("command.show_map")}</button>`)}
    ${b(n.playable&&n.kind!=="map"&&X(e,"play_entry"),()=>u`<button class="primary" @click=${()=>Z(e,i)}>${A(L(e).played===i?"proven":"start")} ${l("command.play_entry")}</button>`)}
    ${b(!n.own&&n.kind!=="map",()=>u`<button aria-expanded=${!!r.showing} @click=${c}>${l("command.show_entry")}</button>`)}
    <button @click=${()=>(Object.assign(r,W),T(e,i,Ce(t)))}>${l("binder.edit")}</button>
  `;return u`
    <div class="row tools">
      ${n.removed||r.revision?u`<button class="primary" @click=${o}>${l(r.revision?"binder.restore_version":"binder.restore")}</button>`:a()}
    </div>
    <div class="row who">
      <small>${A(n.everyone||n.to?"eye":"lock")} ${nn(e,n)}</small>
      <button class="quiet" aria-expanded=${r.history} @click=${()=>k(e,r,{...W,history:!r.history})}>${l("binder.history")}</button>
      ${b(!n.removed,()=>u`<button class="quiet" title=${l("command.remove_entry")} @click=${s}>${l("binder.remove")}</button>`)}
    </div>
  `}function At(e,n,t){let r=be(e);r.id!==t.id&&Object.assign(r,W,{id:t.id});let i=ke(e,`/${t.id}${r.revision?`?revision=${r.revision}`:""}`),o=i.value;return u`
    <header>
      <span class="eyebrow">${[j(t.kind),t.folder.replaceAll("/"," › ")].filter(Boolean).join(" · ")}</span>
      <h2 dir="auto" tabindex="-1">${(o??t).title}</h2>
      ${b(!t.writable&&t.to,()=>u`<small class="audience">${A("lock")} ${l("binder.not_for_all")}</small>`)}
    </header>
    ${b(t.writable&&o,()=>o&&rn(e,t,o))} ${b(r.history,()=>tn(e,t))}
    ${o&&r.showing?en(e,n,o,r.showing):""}
    ${re(e,i,s=>[ne(e,s),$t(e,n,s,!r.revision&&!t.removed)])}
    ${b(o&&["place","character"].includes(t.kind)&&!t.removed,()=>Qe(e,t.id))}
  `}V({"binder.back":["← Toutes les pages","← All entries"],"binder.widen":["Pleine largeur","Full width"],"binder.narrow":["Revenir à la table","Back to the table"],"binder.choose":["Choisissez une page, ou écrivez-en une.","Choose an entry, or write one."],"binder.filter":["Filtrer les titres","Filter titles"],"binder.all_kinds":["Tout","All"],"binder.bin":["Corbeille","Bin"],"binder.new":["Nouvelle page","New entry"],"binder.new_here":["Nouvelle page dans ce dossier","New entry in this folder"],"binder.more":["Voir la suite ({count})","See the rest ({count})"],"binder.no_match":["Aucune page ne correspond.","No entry matches."],"binder.empty_gm":["Préparez ici lieux, personnages, scènes et rencontres, avec le bouton +. Les joueuses n’en voient rien tant que vous ne le montrez pas.","Prepare places, characters, scenes and encounters here, with the + button. Players see none of it until you show it."],"binder.empty":["Ici : ce que l’arbitre vous montre, et vos propres notes.","Here: what the GM shows you, and your own notes."],"binder.unsaved":["Brouillon : {title}","Draft: {title}"],"binder.unread":["nouveau","new"],"binder.own":["note personnelle","personal note"],"binder.shown":["montrée","shown"],"binder.play":["Jouer « {title} »","Play “{title}”"],"binder.folder_menu":["Actions du dossier {name}","Actions for the folder {name}"],"binder.confirm_folder":["Mettre « {path} » à la corbeille ? Pages : {count}.","Move “{path}” to the bin? Entries: {count}."],"binder.about_own":["Pour vous seulement. L’archive complète la contient.","For you alone. The full archive holds it."],"binder.not_shown":["Cachée aux joueuses","Hidden from the players"],"binder.shown_to":["Montrée à {names}","Shown to {names}"],"binder.shown_to_all":["Montrée à toute la table","Shown to the whole table"],"binder.not_for_all":["Montrée à vous, pas à toute la table","Shown to you, not to the whole table"],"binder.in_bin":["À la corbeille","In the bin"],"binder.show_all":["Montrer à toute la table","Show to the whole table"],"binder.show_some":["Montrer à ces personnes seulement","Show to these people only"],"binder.hide":["Cacher de nouveau","Hide it again"],"binder.about_showing":["Vos passages secrets, le dossier et ce qui est prêt à jouer restent pour vous.","Your secret passages, the folder and what is ready to play stay with you."],"binder.masked":["Qui n’a pas ces pages lira « … » à la place de leur titre : {titles}. Montrez-les, ou écrivez [[titre|vos mots]].","Whoever lacks these entries reads “…” in place of their titles: {titles}. Show them, or write [[title|your words]]."],"binder.remove":["Supprimer","Delete"],"binder.edit":["Modifier","Edit"],"binder.history":["Historique","History"],"binder.earlier":["Versions plus anciennes","Earlier versions"],"binder.restore":["Sortir de la corbeille","Take out of the bin"],"binder.restore_version":["Rétablir cette version","Restore this version"],"binder.folder_example":["Acte 1/Le moulin","Act 1/The mill"],"binder.link":["Lien","Link"],"binder.secret":["Secret","Secret"],"binder.about_secret":["Un passage que les joueuses ne recevront jamais","A passage that players will never be sent"],"binder.preview":["Aperçu","Preview"],"binder.hint":[`# Titre, **gras**, - liste
[[Autre page]] fait un lien.
%%Ceci reste pour vous.%%`,`# Heading, **bold**, - list
[[Another entry]] makes a link.
%%This stays with you.%%`],"binder.hint_own":[`# Titre, **gras**, - liste
[[Autre page]] fait un lien.`,`# Heading, **bold**, - list
[[Another entry]] makes a link.`],"binder.about_play":["tout se joue d’un geste, dans l’ordre","one tap plays it all, in order"],"binder.prepare":["Préparer…","Prepare…"],"binder.from_other_gms":["Note personnelle, cachée aussi aux autres arbitres","A personal note, hidden from other GMs too"],"binder.readers_follow":["Cette page est montrée : ses lecteurs recevront la nouvelle version.","This entry is shown: its readers will get the new version."],"binder.merged":["Cette page a été modifiée ailleurs entre-temps. Les deux textes sont réunis ci-dessus : relisez, puis enregistrez.","This entry was changed elsewhere meanwhile. Both texts are joined above: read it over, then save."],"binder.save":["Enregistrer","Save"],"binder.cancel":["Annuler","Cancel"],"binder.confirm_cancel":["Abandonner ce brouillon ?","Discard this draft?"],"binder.clock_secret":["Elle avance en secret, jusqu’à ce que vous la jouiez.","It ticks in secret, until you play it."],"binder.clock_public":["Elle est sur la table, avec les compteurs.","It is on the table, with the counters."]});var ge=!!ie("wide binder"),Te="";function on(e){if(e===Te)return;let n=e?".binder .page :is(h2, .editor input)":`.binder .entry[data-id="${Te.split(" ")[0]}"]`;Te=e,queueMicrotask(()=>document.querySelector(n)?.focus({preventScroll:!!e}))}function sn(e,n,t){let[r,i]=[R(e,t),n.entries.find(o=>o.id===t)];return on(r?`${t} draft`:i?t:""),r?Lt(e,n,t,r,i):i?At(e,n,i):u`<p class="waiting">${l(t?xe(e).isLoading?"page.loading":"refusal.unknown_entry":"binder.choose")}</p>`}function Vr(e){ht(e);let n=I(e),t=()=>(se("wide binder",ge=!ge),e.changed()),r=i=>u`
    <div class="list">${St(e,i)} ${b(e.me?.role==="gm",()=>[rt(e),lt(e)])}</div>
    ${Pe(n,u`<article class="page">${sn(e,i,n)}</article>`)}
  `;return u`
    <div class="binder ${n?"open":""} ${ge?"wide":""}" @drop=${i=>at(e,i)}>
      <div class="bar">
        ${b(n,()=>u`<button class="quiet back" @click=${()=>S(e,"")}>${l("binder.back")}</button>`)}
        <button class="quiet resize" @click=${t}>${l(ge?"binder.narrow":"binder.widen")}</button>
      </div>
      ${re(e,xe(e),r)}
    </div>
  `}export{Vr as binderPanel,Wt as viewAsShown};
export const tableeStyle="#binder:has(>.binder){padding-block:0;overflow:hidden}#binder>.binder{flex:1;display:grid;grid-template:\"bar\" auto \"pane\" 1fr / 100%;min-height:0;margin-inline:-.75rem}.binder>.bar{grid-area:bar;display:flex}.binder>.bar button{min-height:40px;padding-block:0;font-size:.88rem}.binder .resize{display:none;margin-inline-start:auto}.binder>:is(.list,.page){grid-area:pane;position:relative;display:flex;flex-direction:column;gap:.6rem;padding:0 .75rem;overflow-y:auto}.binder>:is(.list,.page)>*{flex:none}.binder>:is(.list,.page:not(:has(.editor))){padding-bottom:.75rem}.binder.open>.list,.binder:not(.open)>.page{visibility:hidden}.finder{position:sticky;top:0;z-index:1;display:flex;gap:.3rem;padding-block:.5rem .2rem;background:var(--paper)}.finder input{flex:3}.finder select{flex:2;padding-inline:.3rem}.finder button{flex:none;width:44px;padding:0;font-size:1.4rem}.binder .new-maps{margin-top:auto}.binder :is(.new-maps,.adventures){display:grid;gap:.3rem;padding-top:.6rem;border-top:1px solid var(--line)}.unsaved{text-align:start}.entries li{display:flex;flex-wrap:wrap}.entries li>form{flex-basis:100%;margin-bottom:.4rem}.entries [data-depth=\"1\"]{padding-inline-start:1rem}.entries [data-depth=\"2\"]{padding-inline-start:2rem}.entries [data-depth=\"3\"]{padding-inline-start:2.8rem}.entries [data-depth=\"4\"]{padding-inline-start:3.4rem}.entries :is(.entry,.folder){position:relative;display:flex;flex:1;gap:.45rem;align-items:center;padding:.2rem .4rem;border:0;background:none;text-align:start;outline-offset:-3px}.entries :is(.entry,.folder)>.icon{color:var(--muted)}.entries :is(small,.tag){flex:none}.entry>[draggable]{flex:1}.entries .entry[aria-current]{background:var(--wash);font-weight:700}.entries .folder{font-weight:700}.folder[aria-expanded=false]>.icon{rotate:-90deg}.entries .play{color:var(--accent)}.entries .play[aria-busy=true]{opacity:.5}.binder .page h2{font-size:1.5rem;outline:none}.binder .tools>button{flex:1 1 auto}.binder .who{gap:0 .8rem;margin-top:-.4rem;border-bottom:1px solid var(--line)}.binder .who small{flex:1 1 7rem}.binder .who .quiet{min-height:36px;padding:0;font-size:.84rem}.binder .history{gap:.3rem;max-height:14rem;overflow-y:auto}.binder .markdown{font:1.05rem/1.5 var(--serif)}.markdown .picture{display:block;max-width:100%;padding:0;border:0;background:none;cursor:zoom-in}.markdown .picture img{display:block;max-height:60vh;border-radius:8px}.binder .summary{padding:.5rem .7rem;border-radius:10px;background:var(--wash)}.binder .clock{flex-wrap:nowrap}.binder .clock .pips{flex-wrap:wrap;white-space:normal}.binder .clock button{color:var(--accent);font-size:1.3rem}.text-tools{position:sticky;top:0;z-index:1;display:flex;gap:.25rem;padding-block:.2rem;overflow-x:auto;background:var(--paper)}.text-tools>*{flex:1 0 auto;justify-content:center;padding-inline:.5rem;font-size:.88rem;outline-offset:-3px}.editor .text{min-height:13rem;max-height:60vh;line-height:1.5}.editor .prepared{gap:.5rem}.prepared>.row>select{flex:1 1 10rem}.held{gap:.2rem;padding-block:.2rem .6rem}.held>.row>b{flex:1}.held>.subform>:is(fieldset,.tick,small,.field:has(textarea),.field:has(>input[dir])){flex-basis:100%}.editor .saving{position:sticky;bottom:0;z-index:1;display:grid;gap:.3rem;padding-block:.4rem;border-top:1px solid var(--line);background:var(--paper)}.saving .primary{flex:1}@media(min-width:1000px){.binder .resize{display:block}.table:has(.binder.open){grid-template-columns:1fr 1fr 1.4fr}.table:has(.binder.wide) :is(#play,#chronicle,#map){display:none}#binder:has(>.wide){grid-column:1 / -1}#binder>.binder.wide{grid-template:\"list bar\" auto \"list pane\" 1fr / 22rem 1fr}.binder.wide>.list{grid-area:list;border-inline-end:1px solid var(--line);visibility:visible}.binder.wide>.page{padding-inline:max(1.5rem,50% - 24rem);visibility:visible}.binder.wide .back{display:none}@media(hover:hover){.entries button{min-height:34px}}}\n";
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
