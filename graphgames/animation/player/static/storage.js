// What the reader has typed or drawn, kept in the browser. Python writes and reads the records.

export function recall(key) {
  try {
    return localStorage.getItem(key);
  } catch { // the browser has storage switched off
    return null;
  }
}

/** Of two records, the later stands. A saved notebook may bring an older one, or a newer. */
export function remember(key, record) {
  try {
    const savedAt = (text) => JSON.parse(text)?.at ?? 0;
    if (savedAt(record) >= savedAt(recall(key))) localStorage.setItem(key, record);
  } catch { // storage is full or off; the notebook's own copy remains
  }
}
