"""Several servers on one store. No server owns a campaign: the append decides between them."""
