"""Sending a campaign to webhooks, Discord and Web Push, and waking it when something is due."""
