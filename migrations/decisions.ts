import { Migration } from '@mikro-orm/migrations';

export class Decisions extends Migration {
  override up(): void {
    this.addSql(`create table votes (
      session_id uuid not null references sessions,
      user_id uuid not null,
      seq integer not null,
      author json not null,
      ballot json not null,
      salt text not null,
      primary key (session_id, user_id)
    )`);
    this.addSql(`create table search_settings (
      provider text primary key,
      encrypted_key text,
      base_url text
    )`);
    this.addSql('create unique index search_settings_one_row on search_settings ((true))');
    this.addSql(
      `create index sessions_by_earlier on sessions ((setup -> 'follows' ->> 'session'))`,
    );
    this.createLibrary();
  }

  private createLibrary(): void {
    this.addSql(`create table team_documents (
      id uuid primary key,
      created_at timestamptz not null,
      team_id uuid not null references teams,
      name text not null,
      bytes bigint not null,
      passages integer not null,
      added_by json not null,
      unique (team_id, name)
    )`);
    this.addSql(`create table passages (
      document_id uuid references team_documents on delete cascade,
      session_id uuid references sessions,
      position integer not null,
      file text not null,
      place json,
      text text not null,
      search tsvector not null generated always as (
        to_tsvector('english', text || ' ' || coalesce(place::text, '') || ' ' || translate(file, './_-', '    '))
      ) stored,
      check (num_nonnulls(document_id, session_id) = 1)
    )`);
    this.addSql('create index passages_by_document on passages (document_id)');
    this.addSql('create index passages_by_session on passages (session_id)');
    this.addSql('create index passages_search on passages using gin (search)');
  }
}
