// The Watch page, whose lists update by themselves.

import { recall } from "../../js/site/storage.js";

const listings = document.getElementById("listings");

// An update that fails leaves the lists as they are. One that moves them must not send a tap astray.
listings.addEventListener("htmx:after:request", (event) => {
  const { response } = event.detail.ctx;
  if (response.status >= 400) return event.preventDefault();
  document.dispatchEvent(new CustomEvent("cardtable:pushing"));
});

listings.addEventListener("htmx:before:request", (event) => document.hidden && event.preventDefault());
listings.addEventListener("formdata", ({ formData }) => formData.set("name", recall("name") ?? ""));
