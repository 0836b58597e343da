"""What the host looks after: GM links, disk use, backups and the tunnel."""
