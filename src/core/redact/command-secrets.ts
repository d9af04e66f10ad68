/** Passwords among a program's arguments, where only the program tells what an argument is. */

/** Between two arguments, in a shell line or in a list. */
const GAP = String.raw`\\{0,8}["']?(?:, ?| {1,4})\\{0,8}["']?`;
const ARGUMENT = String.raw`[^\s"'\\,]{1,200}`;
const OTHER_ARGUMENTS = String.raw`(?=[ \\"',])[^\n;|]{0,400}?(?<=[ "',])`;
const SECRET = String.raw`(?!\$[{(]\w{1,100}[})])((?<=')[^'\n]{1,200}(?=')|(?<=")[^"\\\n]{1,200}(?=\\{0,8}")|[^\s"'\\-][^\s"\\]*)`;

/** Programs, and what stands right before the secret. */
const LEADS: readonly (readonly [programs: string, lead: string])[] = [
  ['(?:redis|valkey|keydb)-(?:cli|benchmark)', `(?:-a|AUTH|auth)${GAP}`],
  [String.raw`mysql\w{0,8}|mariadb[\w-]{0,8}|7za?`, String.raw`-p\\{0,8}["']?`],
  [
    String.raw`mongo\w{0,8}|sshpass|(?:docker|podman|buildah|skopeo|registry|oras|oc|az|argocd)${GAP}login|cqlsh|rabbitmqadmin`,
    `-p(?:${GAP})?`,
  ],
  [String.raw`ldap\w{3,8}`, `-w${GAP}`],
  [String.raw`ipmitool|sqlcmd|bcp|(?:un)?zip|mosquitto_\w{3}`, `-P${GAP}`],
  ['openssl', `-[kK]${GAP}`],
  ['smbclient|rpcclient', String.raw`-U(?:${GAP})?[\w./@-]{1,100}%`],
  ['sqlplus|rman|expdp|impdp|sqlldr', String.raw`(?:userid=)?[\w$#]{1,100}/`],
  ['rabbitmqctl', `(?:add_user|change_password|authenticate_user)${GAP}${ARGUMENT}${GAP}`],
  ['htpasswd', String.raw`-(?:\w{0,4}nb|\w{0,4}bn|\w{0,4}b\w{0,4}${GAP}${ARGUMENT})\w{0,4}${GAP}${ARGUMENT}${GAP}`],
  ['vault|bao', `(?:unseal|(?<=(?:vault|bao) )login)${GAP}`],
  ['etcdctl', String.raw`user${GAP}add${GAP}[\w.-]{1,100}:`],
  ['consul|nomad|serf', `-encrypt(?:=|${GAP})`],
  ['ACL|acl', '>'],
  ['k3s|rke2', `-t${GAP}`],
  ['lftp', String.raw`-u${GAP}[\w.@-]{1,100},`],
  [String.raw`snmp\w{3,8}`, `-[cA]${GAP}`],
  [String.raw`snmp\w{3,8}`, `-X${GAP}`],
  ['sentinel|SENTINEL', `auth-pass${GAP}${ARGUMENT}${GAP}`],
  ['addauth', String.raw`digest [\w.-]{1,100}:`],
  ['ssh-keygen', `-[NP]${GAP}`],
  ['mc', `alias${GAP}set(?:${GAP}${ARGUMENT}){3}${GAP}`],
];

export const COMMAND_SHAPES: readonly RegExp[] = [
  ...LEADS.map(([programs, lead]) => String.raw`(?<![\w-])(?:${programs})${OTHER_ARGUMENTS}${lead}${SECRET}`),
  String.raw`(?<![\w-])(?:-u|--(?:proxy-)?user|--(?:src-|dest-)?creds)(?:=|${GAP})(?!\d+:\d)[\w.@-]{1,100}:([^\s"'\\]+)`,
  String.raw`--from-literal(?:=|${GAP})[\w.-]{1,253}=\\{0,8}["']?${SECRET}`,
  String.raw`\becho (?:-n )?\\{0,8}["']?([^\s"'\\]{1,200})[^\n|]{0,10}\|[^\n|]{0,200}--password-stdin`,
  String.raw`\becho (?:-n )?\\{0,8}["']?[\w.-]{1,100}:([^\s"'\\]{1,200})[^\n|]{0,10}\|[^\n|]{0,20}chpasswd`,
  String.raw`\[\\{0,8}"?(?:auth|AUTH)${GAP}(?:[\w-]{1,60}${GAP})?((?=[a-z-]{0,40}[A-Z\d])[^\s"'\\,\]]{6,200})\\{0,8}"?\]`,
  String.raw`\b(?:IDENTIFIED BY(?! PASSWORD| RANDOM)|PASSWORD FOR \S{1,200} =) (?:PASSWORD\()?\\{0,8}["']?${SECRET}`,
  String.raw`\.(?:auth|changeUserPassword)\(\\{0,8}["']${ARGUMENT}${GAP}${SECRET}`,
  String.raw`--pass(?:word)?-?(?:command|cmd)(?:=|${GAP})\\{0,8}["']?echo ([^\s"'\\]+)`,
  String.raw`\b(?:requirepass|masterauth|rootpw|bindpw)${GAP}(?!(?:is|was|and|not|must)\b)${SECRET}`,
].map((source) => new RegExp(source, 'dg'));
