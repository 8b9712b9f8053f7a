"""What a shared table shows: invitations, who is here, and talk. `tui.ssh` carries it."""
