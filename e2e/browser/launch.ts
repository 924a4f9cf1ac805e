/** Clicks an "Open in" button, and gives the address that the browser would hand to the program. */
export async function clickOpenIn({ page, click }, program) {
  const asked = await page.evaluateHandle(() => ({
    address: new Promise((resolve) => {
      // Cancelled, since Chromium's "Open this program?" blocks the page and cannot be answered.
      const intercept = (event) => {
        event.preventDefault();
        resolve(event.destination.url);
      };
      window.navigation.addEventListener("navigate", intercept, { once: true });
    }),
  }));
  await click(`Open in ${program}`);
  return asked.evaluate(({ address }) => address);
}
