// A script's words, in the page's language. They come with the page, from templates/shared/script_words.html.

export const words = JSON.parse(document.getElementById("words").textContent);

export const filled = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, place) => values[place]);
