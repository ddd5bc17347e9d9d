const listeners = new Set<() => void>();

/** Call it when the server no longer knows who we are: the sign-in expired, or was ended elsewhere. */
export function signInEnded(): void {
  for (const listener of listeners) listener();
}

export function onSignInEnded(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
