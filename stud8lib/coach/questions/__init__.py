"""Questions that the engine answers, and that any wrong rule can answer too."""
