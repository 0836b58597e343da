import{A as c,Aa as m,Ca as v,c as r,i as l,k as t,y,za as b}from"./main.js";y({"decks.left":["Pioche : {count}","Draw pile: {count}"],"decks.discard":["Défausse : {count}","Discard: {count}"],"decks.hand":["Votre main. Touchez une carte pour la jouer.","Your hand. Tap a card to play it."],"decks.holds":["{name} : {count} en main","{name}: {count} in hand"]});var x=3,p=a=>r`<span class="face ${/[♥♦]$/.test(a)?"red":""}" dir="auto">${a}</span>`;function T(a,{id:d,name:f,left:O,hands:_,hand:n,discard:o}){let u=a.view.offers.filter(({args:e})=>e.deck===d),h=e=>u.find(s=>s.command===e&&!s.blocked);function k(e){let s=h(e);return s&&r`<button ?disabled=${b(a,s)} @click=${()=>m(a,s,{count:1})}>${c(`command.${e}`)}</button>`}let i=h("play_card"),j=e=>r`<button class="held" ?disabled=${!i} @click=${()=>i&&m(a,i,{card:e.card})}>${p(e.name)}</button>`,$=Object.entries(_).filter(([e])=>e!==a.me?.id||!n.length),g=u.filter(({command:e})=>e!=="play_card"),w=o.slice().reverse();return r`
    <section class="card deck" aria-label=${f}>
      <h3><bdi>${f}</bdi> <small>${c("decks.left",{count:O})}</small></h3>
      <div class="row">${k("draw_cards")} ${k("turn_cards")}</div>
      ${t(n.length,()=>r`<small>${c("decks.hand")}</small><div class="row hand">${l(n,e=>e.card,j)}</div>`)}
      ${t($.length,()=>r`<small>${$.map(([e,s])=>c("decks.holds",{name:a.seatName(e),count:s})).join(" · ")}</small>`)}
      ${t(o.length,()=>r`<details class="discard">
          <summary><small>${c("decks.discard",{count:o.length})}</small> ${w.slice(0,x).map(p)}</summary>
          <div class="row">${w.slice(x).map(p)}</div>
        </details>`)}
      ${t(g.length,()=>r`<details class="folded"><summary>${c("page.more")}</summary>${v(a,g,!1)}</details>`)}
    </section>
  `}var H=a=>l(a.view.decks,d=>d.id,d=>T(a,d));export{H as deckCards};
export const tableeStyle=".deck{gap:.4rem}.deck h3{display:flex;gap:.5rem;align-items:baseline;justify-content:space-between}.deck .row:not(:has(*)){display:none}.deck .face{display:inline-block;max-width:100%;padding:.3rem .55rem;border:1px solid var(--line);border-radius:6px;background:var(--paper);font-family:var(--serif);overflow-wrap:anywhere}.deck .face.red{color:var(--bad)}.deck .hand button{max-width:100%;padding:0;border:0;background:none;text-align:start}.deck .hand .face{display:grid;place-items:center;min-width:3.4rem;min-height:4.2rem;border-color:var(--accent);font-weight:700}.deck .discard summary{display:flex;flex-wrap:wrap;gap:.3rem;align-items:center;min-height:44px;cursor:pointer}.deck .discard:not([open]):has(.row .face) summary:after{content:\"…\"}\n";
