"""How any page but a room's stays current. `static/js/site/following.js` is the other end."""
