// Keeps a page current: through one event stream, or by polling while it has none.

const QUICKEST = 1500;
const SLOWEST = { visible: 8000, hidden: 60000 };
// A connection can die in silence, and a script cannot see the keep-alives.
const BESIDE_A_STREAM = 60000;
const RETRY = { first: 1000, last: 60000 };
// Over HTTP/1.1 a browser has six connections to a site, for all its windows together.
const MOST_STREAMS = 3;

const followers = [];
const tabs = new BroadcastChannel("streams");
const thisTab = Math.random();
const newerStreams = new Set();
let address, source, pollTimer, connectTimer;
let [wait, retry] = [QUICKEST, RETRY.first];

const isOpen = () => source?.readyState === EventSource.OPEN;

/** `isDue` is true when the timer asks, and false when something may well have been missed. */
async function poll(isDue = false) {
  // One that fails is made up for by the next.
  await Promise.allSettled(followers.map(async (follower) => follower.poll?.({ isDue })));
  schedule();
}

function schedule() {
  clearTimeout(pollTimer);
  pollTimer = setTimeout(
    () => {
      wait = Math.min(wait * 1.25, SLOWEST[document.visibilityState]);
      poll(true);
    },
    isOpen() ? BESIDE_A_STREAM : wait,
  );
}

function disconnect() {
  clearTimeout(connectTimer);
  if (source) tabs.postMessage({ tab: thisTab, hasStream: false });
  source?.close();
  source = null;
  schedule();
}

function connect() {
  disconnect();
  if (document.hidden || !address || !("streams" in document.body.dataset)) return;
  const names = new Set(followers.flatMap(Object.keys).filter((name) => name !== "poll"));
  source = new EventSource(`${address}?opening=false&names=${[...names].join()}`);
  newerStreams.clear();
  tabs.postMessage({ tab: thisTab, hasStream: true });
  for (const name of names) {
    source.addEventListener(name, ({ data }) => followers.forEach((each) => each[name]?.(JSON.parse(data))));
  }
  source.onopen = () => {
    [wait, retry] = [QUICKEST, RETRY.first];
    poll();
  };
  // The browser would give up for good after a proxy's 502. The spread spares a site that has just restarted.
  source.onerror = () => {
    disconnect();
    connectTimer = setTimeout(connect, retry * (1 + Math.random()));
    retry = Math.min(retry * 2, RETRY.last);
  };
}

function wake() {
  wait = QUICKEST;
  connect();
  poll();
}

tabs.onmessage = ({ data }) => {
  newerStreams[data.hasStream ? "add" : "delete"](data.tab);
  if (source && newerStreams.size >= MOST_STREAMS) disconnect();
};
document.addEventListener("visibilitychange", () => (document.hidden ? disconnect() : wake()));
addEventListener("online", wake);
addEventListener("focus", () => source || wake());
addEventListener("pagehide", disconnect);
addEventListener("pageshow", ({ persisted }) => {
  // Going back shows a kept page, or a cached one.
  if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") wake();
  else if (!source) connect();
});

/**
 * `follower` has a function for each event that it wants, by name, and `poll`, which asks for what is new.
 * A page has one stream, that of its last `url`. Any stream carries the badges, so theirs is only a default.
 */
export function follow(url, follower, { isDefault = false } = {}) {
  followers.push(follower);
  if (url && !(isDefault && address)) address = url;
  if (document.readyState === "complete") connect();
  else schedule();
  return {
    get isOpen() {
      return isOpen();
    },
    /** Without a stream: poll that soon, and then ever more slowly again. */
    quicken(milliseconds = QUICKEST) {
      wait = milliseconds;
      document.dispatchEvent(new Event("quickened"));
      schedule();
    },
  };
}
