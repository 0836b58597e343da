"""Search: what is indexed of each event, its terms, and what one seat's query finds."""
