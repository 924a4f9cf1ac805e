import { defineStrings } from "../language/strings.ts";

export const t = defineStrings({
  signIn: ["Sign in", "登录", "登入"],
  signInHint: [
    "Forgot your password? Your admin can give you a new one.",
    "忘记密码？请联系管理员重置。",
    "忘記密碼？請聯絡管理員重設。",
  ],
  username: ["Username", "用户名", "帳號"],
  usernameHint: [
    "For signing in: letters, digits and . _ @ -",
    "用于登录，可使用汉字、字母、数字和 . _ @ -",
    "用於登入，可使用中文、字母、數字和 . _ @ -",
  ],
  fullName: ["Full name", "姓名", "姓名"],
  fullNameHint: [
    "What colleagues see on a locked file.",
    "文件被锁定时，同事看到的就是这个名字。",
    "檔案被鎖定時，同事會看到這個名字。",
  ],
  password: ["Password", "密码", "密碼"],
  passwordHint: [
    "At least {{length}} characters.",
    "至少 {{length}} 个字符。",
    "至少 {{length}} 個字元。",
  ],
  showPassword: ["Show the password", "显示密码", "顯示密碼"],
  welcome: ["Welcome to Doorplate", "欢迎使用 Doorplate", "歡迎使用 Doorplate"],
  setUpHint: [
    "Create the first admin. You can add everyone else afterwards.",
    "请先创建第一位管理员，之后即可添加其他同事。",
    "請先建立第一位管理員，之後就能新增其他同事。",
  ],
  createAdmin: ["Create the admin", "创建管理员", "建立管理員"],
  noSecret: [
    "Open the whole link that the server printed when it started, including the part after #.",
    "请打开服务器启动时输出的完整链接（包括 # 之后的部分）。",
    "請開啟伺服器啟動時顯示的完整連結（包含 # 之後的部分）。",
  ],
});
