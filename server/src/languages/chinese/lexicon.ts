/** Surnames, and the words that stand beside a name. Look a word up in Simplified script. */

const list = (words: string) => words.trim().split(/\s+/);

/** A pattern's source. The longest word is tried first. */
export const anyOf = (words: string[]) => words.toSorted((a, b) => b.length - a.length).join("|");

const SURNAMES = new Set(
  list(`王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖萧田董袁潘于蒋蔡余杜叶程
  苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱丘江尹薛闫阎段雷侯龙史陶黎贺顾毛郝
  龚邵万钱严覃武戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘
  祝包宁尚符舒阮柯纪梅童凌毕单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤
  穆卓古吉缪简车项连麦褚娄窦戚岑景宫费卜冷晏席卫米柏宗瞿桂佟臧闵苟邬边卞姬仇栾隋商刁沙荣巫寇桑郎
  甄仲虞敖巩佘池查麻苑迟邝封谈匡鞠惠荆乐冀郁胥班储栗燕楚鄢奚皮粟冼蔺楼盘满闻厉伊仝区郜阚花权强帅
  屠豆朴盖练廉禹井祖漆巴丰支卿狄索宣晋容洪赖钮习贝慕秋云`).flatMap((line) => [...line]),
);

const TWO_CHARACTER_SURNAMES = new Set(
  list(`欧阳 司马 诸葛 上官 司徒 东方 夏侯 皇甫 尉迟 公孙 慕容 长孙 宇文 令狐 轩辕 端木 南宫 西门
  独孤 司空 申屠 闻人 赫连 澹台 公羊 淳于 太史 呼延 钟离 拓跋 百里 东郭 完颜 纳兰 万俟 范姜 张简`),
);

export const isSurname = (text: string) => SURNAMES.has(text) || TWO_CHARACTER_SURNAMES.has(text);

/** Nouns that introduce a name, as in 女儿秀儿. A title can do so too. */
export const ROLES =
  list(`父亲 母亲 爸爸 儿子 女儿 妻子 丈夫 孙子 孙女 朋友 好友 同事 邻居 学生 助手
  作家 诗人 画家 学家 记者 演员 歌手 作者 房东 名叫 叫做`);

/** Before a surname they make a familiar form of it: 老孙. */
export const FAMILIAR = "老小阿";

export const CLASSIFIERS = "个位名只条张把本辆块件种颗座间家场头项份封台部支根片群所";

/** Between the parts of a transliterated name. */
export const DOT = /[·‧•・．]/;
