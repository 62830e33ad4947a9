// What the page's modules share. The types of the API are generated, in `api.d.ts`.

type Child = Node | string | false | null | undefined;

interface View {
  element: HTMLElement;
  /** Called with the address's query, at first and whenever that changes. */
  show(query: URLSearchParams): void;
}

type Route = keyof Replies;
type Reply<R extends Route> = Replies[R] & { picture?: string; file?: string };
/** A number or a choice may be given as the text that the user typed. */
type Fields<R extends Route> = { [Name in keyof Requests[R]]: Requests[R][Name] | string } & {
  picture?: string;
  with_file?: boolean;
};

/** What a task's work may do. Both give up by throwing once the task is stopped. */
interface Steps {
  ask<R extends Route>(route: R, fields: Fields<R>): Promise<Reply<R>>;
  wait(milliseconds: number): Promise<void>;
}
