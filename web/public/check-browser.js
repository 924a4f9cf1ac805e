// Written for browsers that cannot parse the app itself. The app starts only if #root is there.
if (!(window.CSS && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh"))) {
  document.body.removeChild(document.getElementById("root"));
  document.getElementById("too-old").style.display = "block";
}
