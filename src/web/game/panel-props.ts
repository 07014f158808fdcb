import type { Session } from "./session.ts";

export interface PanelProps {
  session: Session;
  onClose: () => void;
}
