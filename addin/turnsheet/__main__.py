from turnsheet.cli import main

raise SystemExit(main())
