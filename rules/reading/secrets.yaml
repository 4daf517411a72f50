# What redaction knows of secrets, besides what models say.

# Tokens that announce themselves: a prefix, and how many characters must follow it.
tokens:
  - {prefix: AKIA, rest: 16}
  - {prefix: ASIA, rest: 16}
  - {prefix: AIza, rest: 30}
  - {prefix: ya29., rest: 20}
  - {prefix: GOCSPX-, rest: 20}
  - {prefix: ghp_, rest: 20}
  - {prefix: gho_, rest: 20}
  - {prefix: ghu_, rest: 20}
  - {prefix: ghs_, rest: 20}
  - {prefix: ghr_, rest: 20}
  - {prefix: glpat-, rest: 16}
  - {prefix: glrt-, rest: 16}
  - {prefix: gldt-, rest: 16}
  - {prefix: github_pat_, rest: 20}
  - {prefix: sk-, rest: 20}
  - {prefix: sk_live_, rest: 16}
  - {prefix: sk_test_, rest: 16}
  - {prefix: rk_live_, rest: 16}
  - {prefix: whsec_, rest: 20}
  - {prefix: xoxb-, rest: 10}
  - {prefix: xoxp-, rest: 10}
  - {prefix: xoxa-, rest: 10}
  - {prefix: xoxs-, rest: 10}
  - {prefix: xapp-, rest: 10}
  - {prefix: hf_, rest: 30}
  - {prefix: npm_, rest: 36}
  - {prefix: pypi-, rest: 40}
  - {prefix: gsk_, rest: 30}
  - {prefix: xai-, rest: 40}
  - {prefix: SG., rest: 40}
  - {prefix: dop_v1_, rest: 40}
  - {prefix: hvs., rest: 20}
  - {prefix: dckr_pat_, rest: 20}
  - {prefix: eyJ, rest: 30}
  - {prefix: AGE-SECRET-KEY-, rest: 40}
  - {prefix: sbp_, rest: 36}
  - {prefix: sb_secret_, rest: 20}
  - {prefix: shpat_, rest: 30}
  - {prefix: pplx-, rest: 40}
  - {prefix: r8_, rest: 30}
  - {prefix: tskey-, rest: 20}
  - {prefix: lin_api_, rest: 30}
  - {prefix: ntn_, rest: 40}
  - {prefix: nfp_, rest: 30}
  - {prefix: pscale_pw_, rest: 30}
  - {prefix: pscale_tkn_, rest: 30}
  - {prefix: dp.st., rest: 30}
  - {prefix: pul-, rest: 40}
  - {prefix: glsa_, rest: 30}
  - {prefix: sntrys_, rest: 30}
  - {prefix: ATATT, rest: 40}
  - {prefix: lsv2_, rest: 30}
  - {prefix: tvly-, rest: 24}
  - {prefix: nvapi-, rest: 40}
  - {prefix: fm2_, rest: 40}

words:
  # The words of a name that holds a secret. An entry of the first three lists counts only if
  # may_hint() in src/engine/redact/names.c knows some part of it.
  # These count wherever they end a name, as in PGPASSWORD and authtoken.
  secret_sure_endings: [password, passwd, passphrase, passcode, secret, token, apikey, accesskey,
    secretkey, privatekey, accountkey, signingkey, encryptionkey, masterkey, licensekey,
    subscriptionkey, rolekey, appkey, keybase, keydata, signature, dbpass, sshpass, storepass,
    keypass, requirepass, masterauth]
  # These must be words of their own: `bypass` and `monkey` are not meant.
  secret_sure_after_a_word: [pass, pwd, pw]
  # After these, a value is a secret if it looks generated.
  secret_weak_words: [password, passwd, secret, token, apikey, pass, pwd, pw, key, auth, credential,
    credentials, creds, cookie, session, sessionid, sid, sig, salt, pat, psk, otp, jwt, bearer]
  # A name that ends in one of these holds something about a secret.
  secret_descriptions: [file, path, dir, name, url, uri, type, kind, length, len, count, id, ids,
    env, var, header, field, ttl, limit, stdin, prompt, hash, method, mode, format, version, arn,
    ref, size, index, column, policy, fd]
  # Language models and paged lists have tokens too.
  secret_other_tokens: [pad, eos, bos, unk, sep, cls, mask, next, page, last, first, prev, current]
