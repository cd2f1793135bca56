// The page's half of working offline: it starts the service worker, and chooses the moment for a new version.

const BETWEEN_LOOKS = 500;

/** Null over plain HTTP, or in a frame that is denied storage. The game then needs the network. */
async function register() {
  try {
    return await navigator.serviceWorker.register("service-worker.js");
  } catch {
    return null;
  }
}

/**
 * @param {string} version This page's.
 * @param {() => boolean} mayReload
 */
export async function keepOffline(version, mayReload) {
  const registration = await register();
  if (!registration) return;
  let [isOutdated, couldReload] = [false, false];

  /** Another tab may have let a new version in. The service worker answers with the page that a reload would give. */
  async function compareVersions() {
    if (navigator.serviceWorker.controller) isOutdated = !(await (await fetch("index.html")).text()).includes(version);
  }

  // It fails offline, and there will be other chances.
  const askHost = () => registration.update().catch(() => {});

  const looking = setInterval(() => {
    const canReload = mayReload();
    if (canReload && !couldReload) askHost();
    couldReload = canReload;
    if (!canReload) return;
    if (registration.waiting) return registration.waiting.postMessage("take over");
    if (!isOutdated) return;
    clearInterval(looking);
    location.reload();
  }, BETWEEN_LOOKS);

  navigator.serviceWorker.addEventListener("controllerchange", compareVersions);
  addEventListener("online", askHost);
  document.addEventListener("visibilitychange", () => document.hidden || askHost());
  compareVersions();
}
