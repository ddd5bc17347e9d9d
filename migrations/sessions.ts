import { Migration } from '@mikro-orm/migrations';

// Documents are `json`, not `jsonb`, which reorders keys: what is read back must be what was written.
export class Sessions extends Migration {
  override up(): void {
    this.createSessions();
    this.createRecord();
    this.createLedger();
    this.makeAppendOnly(['audit_events', 'messages', 'outcomes']);
  }

  private createSessions(): void {
    this.addSql(`create table sessions (
      id uuid primary key,
      created_at timestamptz not null,
      team_id uuid not null references teams,
      created_by_id uuid references users on delete set null,
      kind text not null,
      question text not null,
      panel json not null,
      setup json not null,
      cap json not null,
      status text not null,
      phase text,
      wait json,
      failure json,
      started_at timestamptz,
      concluded_at timestamptz,
      archived_at timestamptz,
      purged_at timestamptz,
      epoch integer not null default 0,
      worker text,
      setbacks integer not null default 0,
      last_seq integer not null default 0,
      last_hash text not null
    )`);
    this.addSql('create index sessions_by_team on sessions (team_id, created_at desc, id desc)');
    this.addSql(
      `create index sessions_search on sessions using gin (to_tsvector('english', question))`,
    );

    this.addSql(`create table snapshots (
      session_id uuid primary key references sessions,
      saved_at timestamptz not null,
      machine_version integer not null,
      state json not null
    )`);

    this.addSql(`create table commands (
      id uuid primary key,
      created_at timestamptz not null,
      session_id uuid not null references sessions,
      seq integer not null,
      type text not null,
      seat text,
      text text,
      author json not null,
      pending boolean not null,
      taken_up_by text,
      unique (session_id, seq)
    )`);
  }

  private createRecord(): void {
    this.addSql(`create table audit_events (
      session_id uuid not null references sessions,
      seq integer not null,
      at timestamptz not null,
      event json not null,
      previous_hash text not null,
      hash text not null,
      primary key (session_id, seq)
    )`);

    // A tsvector holds at most 1 MB, and no turn may be refused for its length.
    this.addSql(`create table messages (
      id uuid primary key,
      created_at timestamptz not null,
      session_id uuid not null references sessions,
      team_id uuid not null,
      seq integer not null,
      key text not null,
      phase text,
      seat text,
      author json,
      status text not null,
      text text not null,
      data json,
      took_up json not null,
      search tsvector not null generated always as (to_tsvector('english', left(text, 100000))) stored,
      unique (session_id, seq),
      unique (session_id, key)
    )`);
    this.addSql('create index messages_search on messages using gin (search)');

    this.addSql(`create table sealed_turns (
      session_id uuid not null references sessions,
      key text not null,
      phase text,
      seat text not null,
      status text not null,
      text text not null,
      data json,
      took_up json not null,
      salt text not null,
      primary key (session_id, key)
    )`);

    this.addSql(`create table outcomes (
      session_id uuid primary key references sessions,
      created_at timestamptz not null,
      document json not null
    )`);
  }

  private createLedger(): void {
    this.addSql(`create table model_calls (
      id uuid primary key,
      created_at timestamptz not null,
      session_id uuid not null references sessions,
      team_id uuid not null,
      turn_key text not null,
      seat text not null,
      model text not null,
      usd double precision,
      tokens integer not null,
      settled_at timestamptz,
      usage json,
      error text
    )`);
    this.addSql('create index model_calls_by_session on model_calls (session_id)');
    this.addSql('create index model_calls_by_team on model_calls (team_id, created_at)');
  }

  private makeAppendOnly(tables: readonly string[]): void {
    this.addSql(`create function refuse_change() returns trigger language plpgsql as $$
      begin
        raise exception '% is append-only: % is refused', tg_table_name, tg_op;
      end $$`);
    for (const table of tables) {
      this.addSql(`create trigger append_only before update or delete or truncate on ${table}
        for each statement execute function refuse_change()`);
    }
  }
}
