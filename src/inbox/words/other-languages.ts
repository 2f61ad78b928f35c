// Only the commonest cues of each.
import { type Language, wordsLike } from './cues';

export const CHINESE: Language = {
  mayBeIn: /^[^ぁ-ヿ一-鿿]*[一-鿿][^ぁ-ヿ]*$/,
  asides: /如果[^,。\n]*|(?:没有?|沒有?)(?:问题|問題|报错|错误)|错误处理|对不对/g,
  cues: {
    blame:
      /我(?:说|說)(?:过|了|的是)|我的意思是|不是(?:让|叫|要)你|你(?:没有?|沒有?|忘|又|漏|搞错|理解错)|你?(?:为什么|怎么)(?:你|要|又|把)|谁让你/,
    standingRule: /以后|以後|今后|记住|記住|永远不|每次都要/,
    persistence: /还是(?:不|没|有|报|会|一样)|還是(?:不|沒|有)|仍然|依然|依旧|同样的(?:错|问题)|又(?:报错|出)/,
    malfunction:
      /报错|報錯|出错|错了|不对|不對|不行|不正确|失败|失敗|崩溃|无法|無法|不能用|打不开|看不到|(?:不|没有?|沒有?)(?:生效|显示|顯示|反应|工作|变化|效果)|有问题|不见了/,
    fault: /错误|錯誤|问题|异常/,
    contrast: /但是|而不是|应该|應該/,
    refusal: /^(?:不是|不对|不,|等等)/,
    prohibition: /不要|别再|撤销|回滚|改回/,
    approval: /^(?:好的|可以|是的|很好|谢谢|继续)/,
  },
};

/** Accents are removed before these are tried, as people often leave them out. */
export const PORTUGUESE_AND_SPANISH: Language = {
  mayBeIn:
    /\b(?:que|nao|erros?|de|el|la|es|esta|para|por|com|con|um|uma|un|una|se|ainda|sigue|segue|voce|vc|funciona|siempre|sempre|nunca|dije)\b/,
  cues: {
    blame: wordsLike(
      /(?:voce|vc) (?:nao|esqueceu|apagou|removeu|quebrou|errou)|eu (?:ja )?(?:disse|pedi|falei)|nao (?:foi|era|e) (?:isso|o que)|por ?que (?:voce|vc)|quis dizer/,
      /te (?:dije|pedi|olvidaste)|no es (?:eso|lo que)|olvidaste|rompiste|borraste|no (?:hiciste|has)|me refer(?:ia|i)/,
    ),
    standingRule: wordsLike(
      /a partir de (?:agora|ahora)|de (?:agora em diante|ahora en adelante)|(?:sempre|siempre|nunca) (?:use|usa|uses|utilize|faca|hagas|rode)|lembre-se|recuerda/,
    ),
    persistence: wordsLike(
      /ainda (?:nao (?:func|apare|esta)\w*|(?:esta |da )?(?:com |dando )?erro)|mesmo (?:erro|problema)|continua (?:com|dando|sem|igual)/,
      /sigue (?:sin|igual|fallando|dando)|mismo (?:error|problema)|(?:todavia|aun) no (?:func|apare)\w+/,
    ),
    malfunction: wordsLike(
      /(?:nao|no) (?:esta |se )?(?:funcion|aparec|carreg|carg|abr[ei]|mostr|muestr|compil)\w*|errad[oa]s?|incorrec?t[oa]s?|quebr(?:ou|ado)|esta (?:mal|roto)|fall(?:a|ando)/,
      /(?:deu|dando|segue|com|um|este|esse|da|sale|un) error?/,
    ),
    fault: wordsLike(/erros?|errores|falh(?:a|ou)|fallo|problemas?|faltou|falta/),
    contrast: wordsLike(/mas|porem|pero|deveria|deberia|em vez|en vez/),
    refusal: /^nao\b/,
    approval: /^(?:sim|otimo|perfeito|perfecto|obrigad|gracias|opcao|opcion|vamos)/,
  },
};
