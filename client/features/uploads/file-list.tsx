import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './uploads.module.css';

const KILO = 1000;

interface FileListProps<Listed> {
  label: string;
  files: readonly Listed[];
  /** What stands at the end of a file's line. */
  children?: (file: Listed) => ReactNode;
}

export function FileList<Listed extends { name: string; bytes: number }>({
  label,
  files,
  children,
}: FileListProps<Listed>): ReactNode {
  if (files.length === 0) return null;
  return (
    <div className={styles.files} role="region" aria-label={label} tabIndex={0}>
      <ul>
        {files.map((file) => (
          <li key={file.name}>
            <FileText className="quiet" />
            <span className={styles.name}>{file.name}</span>
            <small>{sizeOf(file.bytes)}</small>
            {children?.(file)}
          </li>
        ))}
      </ul>
    </div>
  );
}

function sizeOf(bytes: number): string {
  const kilobytes = Math.ceil(bytes / KILO);
  return kilobytes < KILO ? `${kilobytes} kB` : `${(kilobytes / KILO).toFixed(1)} MB`;
}
