// Points the log's links to rules at this battle's own rules page. The log is worded without knowing its battle.

document.addEventListener("click", ({ target }) => {
  const link = target.closest('a[target="rules"]');
  if (link) link.pathname = document.getElementById("rules-link").pathname;
});
