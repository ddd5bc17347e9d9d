import { Migration } from '@mikro-orm/migrations';

export class ServerRecords extends Migration {
  override up(): void {
    this.addSql(`create table panels (
      id uuid primary key,
      created_at timestamptz not null default now(),
      team_id uuid not null references teams,
      definition jsonb not null
    )`);
    this.addSql('create index panels_by_team on panels (team_id)');

    this.addSql(`create table uploads (
      id uuid primary key,
      created_at timestamptz not null default now(),
      session_id uuid not null references sessions,
      part text not null check (part in ('files', 'bundle')),
      name text not null,
      bytes bigint not null,
      sha256 text not null,
      unique (session_id, part, name)
    )`);

    this.addSql(`create table provider_settings (
      provider text primary key,
      encrypted_key text,
      base_url text
    )`);

    this.addSql(`create table webhooks (
      id uuid primary key,
      created_at timestamptz not null default now(),
      team_id uuid not null references teams,
      url text not null,
      encrypted_secret text not null
    )`);

    this.addSql(`create table webhook_deliveries (
      id uuid primary key default gen_random_uuid(),
      created_at timestamptz not null default now(),
      webhook_id uuid not null references webhooks on delete cascade,
      session_id uuid not null references sessions,
      seq integer not null,
      attempts integer not null default 0,
      next_attempt_at timestamptz default now(),
      delivered_at timestamptz,
      last_error text,
      unique (webhook_id, session_id, seq)
    )`);
    this.addSql(`create index webhook_deliveries_due on webhook_deliveries (next_attempt_at)
      where next_attempt_at is not null`);
    this.addSql(`create index audit_events_for_webhooks on audit_events (at)
      where event ->> 'status' in ('waiting', 'concluded', 'failed')`);

    this.addSql(`create table receipts (
      id text primary key,
      created_at timestamptz not null default now(),
      fingerprint text not null,
      encrypted_reply text
    )`);
  }
}
