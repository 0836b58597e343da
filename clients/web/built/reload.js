Date.now()-sessionStorage.reloaded<6e4||(sessionStorage.reloaded=Date.now(),location.reload());var e=await new Promise(()=>{});export{e as default};
