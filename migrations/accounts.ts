import { Migration } from '@mikro-orm/migrations';

export class Accounts extends Migration {
  override up(): void {
    this.addSql(`create table users (
      id uuid primary key,
      created_at timestamptz not null default now(),
      name text not null,
      email text unique,
      password_hash text,
      owns_instance boolean not null default false
    )`);
    this.addSql('create unique index users_one_owner on users (owns_instance) where owns_instance');

    this.addSql(`create table teams (
      id uuid primary key,
      created_at timestamptz not null default now(),
      name text not null,
      local_models_only boolean not null default false,
      web_search_allowed boolean not null default true,
      monthly_budget_usd double precision
    )`);

    this.addSql(`create table team_memberships (
      id uuid primary key,
      created_at timestamptz not null default now(),
      team_id uuid not null references teams,
      user_id uuid not null references users,
      role text not null check (role in ('owner', 'admin', 'member', 'viewer')),
      unique (team_id, user_id)
    )`);
    this.addSql('create index team_memberships_by_user on team_memberships (user_id)');

    this.addSql(`create table credentials (
      id uuid primary key,
      created_at timestamptz not null default now(),
      user_id uuid not null references users,
      kind text not null check (kind in ('signIn', 'apiToken', 'local')),
      name text not null,
      token_hash text unique,
      read_only boolean not null default false,
      expires_at timestamptz,
      last_used_at timestamptz
    )`);
    this.addSql('create index credentials_by_user on credentials (user_id)');

    this.addSql(`create table invitations (
      id uuid primary key,
      created_at timestamptz not null default now(),
      team_id uuid references teams,
      role text not null check (role in ('owner', 'admin', 'member', 'viewer')),
      invited_by_id uuid not null references users,
      note text not null,
      token_hash text not null unique,
      expires_at timestamptz not null
    )`);
  }
}
