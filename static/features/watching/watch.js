// The Watch page, whose lists update by themselves.

import { follow } from "../../js/site/following.js";
import { recall } from "../../js/site/storage.js";

follow({ address: () => `${document.body.dataset.home}watch/listings` });

document
  .getElementById("listings")
  ?.addEventListener("formdata", ({ formData }) => formData.set("name", recall("name") ?? ""));
