// The players' QR code. None is better than one that no longer works.

import { $ } from "./dom.js";

export function showInvitation(address) {
  const picture = $(".invitation img");
  if (!picture) return;
  picture.parentNode.hidden = !address;
  const failed = picture.complete && !picture.naturalWidth;
  if (address && (failed || picture.getAttribute("src") !== address)) picture.src = address;
}
