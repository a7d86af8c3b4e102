import { Component, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { messageOf } from './failure-words.js';
import { isMissingCode } from './missing-code.js';
import { MessagePage } from './page.js';
import { ReloadButton } from './reload-button.js';

interface Props {
  readonly path: string;
  readonly children: ReactNode;
}

interface State {
  readonly path: string;
  readonly error: unknown;
}

class Boundary extends Component<Props, State> {
  override state: State = { path: this.props.path, error: null };

  static getDerivedStateFromError(error: unknown): Partial<State> {
    return { error };
  }

  static getDerivedStateFromProps({ path }: Props, state: State): State {
    return path === state.path ? state : { path, error: null };
  }

  override render(): ReactNode {
    const { error } = this.state;
    if (error === null) return this.props.children;
    const missing = isMissingCode(error);
    return (
      <MessagePage
        title={missing ? 'This page did not load' : 'Something went wrong'}
        actions={<ReloadButton />}
      >
        {missing ? messageOf(error) : 'Your seat and your matches are safe on the server.'}
      </MessagePage>
    );
  }
}

/** Stands in for a page that threw or whose code did not arrive, until the player goes to another. */
export function ErrorBoundary({ children }: { readonly children: ReactNode }): ReactNode {
  const [path] = useLocation();
  return <Boundary path={path}>{children}</Boundary>;
}
