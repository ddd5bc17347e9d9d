import type { EntityManager } from '@mikro-orm/sql';
import { storable, storableText } from '../../schema/db/storable.ts';
import type { FoundSource } from '../../schema/domain/decision/source.ts';
import type { Passage } from '../../schema/domain/table.ts';

/** The documents that one session may search: its team's, and those attached to it. */
export interface Shelf {
  teamId: string;
  sessionId: string;
}

/** Full-text retrieval over documents. */
export interface Library {
  /** Replaces the passages of a session's attached files. */
  attach(sessionId: string, passages: readonly Passage[]): Promise<void>;
  /** The names of the documents, attached ones first. */
  titles(shelf: Shelf): Promise<string[]>;
  /** The passages with any of the words, best first. */
  search(shelf: Shelf, words: string): Promise<FoundSource[]>;
}

const MOST_FOUND = 5;
const ON_SHELF = `passages p left join team_documents d on d.id = p.document_id
  where (p.session_id = ? or d.team_id = ?)`;

export function databaseLibrary(database: EntityManager): Library {
  return {
    attach: (sessionId, passages) =>
      database.fork().transactional(async (em) => {
        await removeAttached(em, sessionId);
        await addPassages(em, { sessionId }, passages);
      }),
    async titles({ sessionId, teamId }) {
      const rows = await database
        .fork()
        .execute<{ file: string }[]>(
          `select file from ${ON_SHELF} group by file order by bool_and(d.id is not null), file`,
          [sessionId, teamId],
        );
      return rows.map(({ file }) => file);
    },
    // A seat asks in a sentence, so no passage is expected to hold every word of it.
    search: ({ sessionId, teamId }, words) =>
      database.fork().execute<FoundSource[]>(
        `with asked as (select replace(plainto_tsquery('english', ?)::text, ' & ', ' | ')::tsquery as words)
         select case when d.id is null then 'attachment' else 'teamDocument' end as kind,
           file as title, null as url, place as "where", text as excerpt,
           to_char(d.created_at at time zone 'UTC', 'YYYY-MM-DD') as published
         from asked, ${ON_SHELF} and search @@ words
         order by ts_rank(search, words) desc, file, position limit ?`,
        [storableText(words), sessionId, teamId, MOST_FOUND],
      ),
  };
}

export async function addPassages(
  em: EntityManager,
  owner: { sessionId?: string; documentId?: string },
  passages: readonly Passage[],
): Promise<void> {
  await em.execute(
    `insert into passages (session_id, document_id, position, file, place, text)
     select ?::uuid, ?::uuid, position, passage ->> 'file', passage -> 'where', passage ->> 'text'
     from json_array_elements(?::json) with ordinality as given (passage, position)`,
    [owner.sessionId ?? null, owner.documentId ?? null, JSON.stringify(storable(passages))],
  );
}

export async function removeAttached(em: EntityManager, sessionId: string): Promise<void> {
  await em.execute('delete from passages where session_id = ?', [sessionId]);
}
