"""What every screen shares: choosing the template, tabs, dialogs and notices."""
