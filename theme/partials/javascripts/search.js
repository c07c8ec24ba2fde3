// Material fetches the search index, as heavy as a lesson, as each page opens, and has no option
// to wait. This holds that one request until the reader turns to search.
{
  /** @type {Promise<unknown>} */
  const wanted = new Promise((resolve) => {
    const given = new URLSearchParams(location.search);
    // A link from a result (h) needs the index to mark the words; a shared search (q) to run.
    if (given.has("h") || given.has("q")) resolve(null);
    const search = document.querySelector(".md-search");
    search?.addEventListener("pointerenter", resolve);
    search?.addEventListener("focusin", resolve);
    if (search?.contains(document.activeElement)) resolve(null);
    document.getElementById("__search")?.addEventListener("change", resolve);
  });

  const { open, send } = XMLHttpRequest.prototype;
  /** @this {XMLHttpRequest} @param {any[]} given */
  XMLHttpRequest.prototype.open = function (...given) {
    if (String(given[1]).endsWith("/search/search_index.json")) {
      this.send = () => void wanted.then(() => send.call(this));
    }
    Reflect.apply(open, this, given);
  };
}
