import { Component, type ReactNode } from 'react';

/** Stands in for a page that threw, or whose code could not be fetched after an upgrade of the server. */
export class ErrorBoundary extends Component<
  { readonly children: ReactNode },
  { readonly crashed: boolean }
> {
  override state = { crashed: false };

  static getDerivedStateFromError(): { crashed: boolean } {
    return { crashed: true };
  }

  override render(): ReactNode {
    if (!this.state.crashed) return this.props.children;
    return (
      <main className="panel message">
        <h1>Something went wrong</h1>
        <p>Your seat and your matches are safe on the server.</p>
        <button type="button" className="button primary" onClick={() => location.reload()}>
          Reload
        </button>
      </main>
    );
  }
}
