from arena.dealer.stuck_bots.bot_calls import Call as Call
