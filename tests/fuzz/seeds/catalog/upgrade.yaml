name: w
schema: olm.package
---
entries:
- name: w.v1.0.0
- name: w.v2.0.0
  replaces: w.v1.0.0
  skipRange: <2.0.0
  skips:
  - w.v0.9.0
package: w
schema: olm.channel
---
name: w.v1.0.0
package: w
properties:
- type: olm.package
  value:
    version: 1.0.0
- type: olm.bundle.object
  value:
    data: eyJhcGlWZXJzaW9uIjoib3BlcmF0b3JzLmNvcmVvcy5jb20vdjFhbHBoYTEiLCJraW5kIjoiQ2x1c3RlclNlcnZpY2VWZXJzaW9uIiwibWV0YWRhdGEiOnsibmFtZSI6IncudjEuMC4wIn0sInNwZWMiOnsiaW5zdGFsbCI6eyJzcGVjIjp7ImRlcGxveW1lbnRzIjpbeyJuYW1lIjoidyIsInNwZWMiOnsic2VsZWN0b3IiOnsibWF0Y2hMYWJlbHMiOnsiYXBwIjoiYSJ9fX19XX19fX0=
- type: olm.bundle.object
  value:
    data: eyJhcGlWZXJzaW9uIjoiYXBpZXh0ZW5zaW9ucy5rOHMuaW8vdjEiLCJraW5kIjoiQ3VzdG9tUmVzb3VyY2VEZWZpbml0aW9uIiwibWV0YWRhdGEiOnsibmFtZSI6IndzLmV4YW1wbGUuY29tIn0sInNwZWMiOnsiZ3JvdXAiOiJleGFtcGxlLmNvbSIsIm5hbWVzIjp7ImtpbmQiOiJXIiwicGx1cmFsIjoid3MifSwidmVyc2lvbnMiOlt7Im5hbWUiOiJ2MSIsInNlcnZlZCI6dHJ1ZSwic3RvcmFnZSI6dHJ1ZX1dfX0=
schema: olm.bundle
---
name: w.v2.0.0
package: w
properties:
- type: olm.package
  value:
    version: 2.0.0
- type: olm.bundle.object
  value:
    data: eyJhcGlWZXJzaW9uIjoib3BlcmF0b3JzLmNvcmVvcy5jb20vdjFhbHBoYTEiLCJraW5kIjoiQ2x1c3RlclNlcnZpY2VWZXJzaW9uIiwibWV0YWRhdGEiOnsibmFtZSI6IncudjIuMC4wIn0sInNwZWMiOnsiaW5zdGFsbCI6eyJzcGVjIjp7ImRlcGxveW1lbnRzIjpbeyJuYW1lIjoidyIsInNwZWMiOnsic2VsZWN0b3IiOnsibWF0Y2hMYWJlbHMiOnsiYXBwIjoiYiJ9fX19XX19fX0=
- type: olm.bundle.object
  value:
    data: eyJhcGlWZXJzaW9uIjoiYXBpZXh0ZW5zaW9ucy5rOHMuaW8vdjEiLCJraW5kIjoiQ3VzdG9tUmVzb3VyY2VEZWZpbml0aW9uIiwibWV0YWRhdGEiOnsibmFtZSI6IndzLmV4YW1wbGUuY29tIn0sInNwZWMiOnsiZ3JvdXAiOiJleGFtcGxlLmNvbSIsIm5hbWVzIjp7ImtpbmQiOiJXIiwicGx1cmFsIjoid3MifSwidmVyc2lvbnMiOlt7Im5hbWUiOiJ2MiIsInNlcnZlZCI6dHJ1ZSwic3RvcmFnZSI6dHJ1ZX1dfX0=
schema: olm.bundle
