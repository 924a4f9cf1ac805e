import { Badge } from "./badge.ts";
import { Banner } from "./banner.ts";

// A page that is refreshed in parts may well load this script twice.
if (!customElements.get("doorplate-banner")) {
  customElements.define("doorplate-banner", Banner);
  customElements.define("doorplate-badge", Badge);
}
