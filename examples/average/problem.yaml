problem_format_version: 2025-09
name: Average
uuid: 6f0c2a52-5d0e-4b0e-9d53-1f6f3c7a8e21
limits:
  time_limit: 2
  memory: 256
