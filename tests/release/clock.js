// Loaded into a server before its own code. Sessions, pauses, links and uploads all run out, so a
// pinned shop is opened on the day it was pinned.
const realNow = Date.now;
const shift = Date.parse(process.env.PINNED_AT) - realNow();
Date.now = () => realNow() + shift;
